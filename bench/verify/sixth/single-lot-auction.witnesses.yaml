process: ./single-lot-auction.yaml
scenarios:
  - name: "incident: a lot with no reserve cannot be knocked down"
    start: { parties: { seller: vendor } }
    stock: { lot: 1 }
    steps:
      - { send: list, from: seller }
      - { send: bid, data: { bidder: first, amount: 9000 } }
      - wait: P5D
      - expect: { status: incident, state: hammer, incident: expression, money: { authorized: 0, captured: 0, refunded: 0, paidOut: 0, balance: 0 } }

  - name: "incident: a fourth listing is allowed, one more than bidding may be entered"
    start: { parties: { seller: vendor } }
    stock: { lot: 1 }
    steps:
      - { send: list, from: seller }
      - wait: P5D
      - { send: relist, from: seller }
      - wait: P5D
      - { send: relist, from: seller }
      - wait: P5D
      - { send: relist, from: seller }
      - expect: { status: incident, state: passed, incident: loop, money: { authorized: 0, captured: 0, refunded: 0, paidOut: 0, balance: 0 } }

  - name: "stock-stuck: a sole bidder who never pays keeps the lot"
    start: { parties: { seller: vendor } }
    stock: { lot: 1 }
    steps:
      - { send: list, from: seller }
      - { send: bid, data: { bidder: first, amount: 9000 } }
      - wait: P5D
      - wait: P400D
      - expect: { status: waiting, state: won, incident: null, money: { authorized: 0, captured: 0, refunded: 0, paidOut: 0, balance: 0 }, ran: [ reserveStock, setParty, notify ] }

  - name: "stock-stuck: the seller never decides about the runner-up"
    start: { parties: { seller: vendor } }
    stock: { lot: 1 }
    steps:
      - { send: list, from: seller }
      - { send: bid, data: { bidder: first, amount: 9000 } }
      - { send: bid, data: { bidder: second, amount: 9500 } }
      - wait: P5D
      - wait: P2D
      - wait: P400D
      - expect: { status: waiting, state: second-chance, incident: null, money: { authorized: 0, captured: 0, refunded: 0, paidOut: 0, balance: 0 }, ran: [ reserveStock, setParty, notify ] }

  - name: "hold-expires: more time to ship can be given again and again"
    start: { parties: { seller: vendor } }
    stock: { lot: 1 }
    steps:
      - { send: list, from: seller }
      - { send: bid, data: { bidder: first, amount: 9000 } }
      - wait: P5D
      - { send: pay, from: buyer }
      - { send: allow-more-time, from: buyer }
      - { send: allow-more-time, from: buyer }
      - { send: allow-more-time, from: buyer }
      - wait: PT170H
      - { send: ship, from: seller }
      - expect: { status: cancelled, state: unsold, incident: null, money: { authorized: 0, captured: 0, refunded: 0, paidOut: 0, balance: 0 }, data: { lastError: { action: capturePayment, code: hold-expired, message: "the hold has expired: it lasts 7 days" } } }

  - name: "unpaid-delivery: a returned lot is refunded and still counts as delivered"
    start: { parties: { seller: vendor } }
    stock: { lot: 1 }
    steps:
      - { send: list, from: seller }
      - { send: bid, data: { bidder: first, amount: 9000 } }
      - wait: P5D
      - { send: pay, from: buyer }
      - { send: ship, from: seller }
      - { send: arrived, from: buyer }
      - { send: ask-rebate, from: buyer, data: { rebate: 2000 } }
      - { send: want-it-back, from: seller }
      - { send: came-back, from: seller }
      - expect: { status: cancelled, state: refunded, incident: null, money: { authorized: 0, captured: 10200, refunded: 10200, paidOut: 0, balance: 0 }, data: { itemDeliveryStatus: delivered } }

  - name: "party-sets-amount: a rebate that the seller ignores is granted as asked"
    start: { parties: { seller: vendor } }
    stock: { lot: 1 }
    steps:
      - { send: list, from: seller }
      - { send: bid, data: { bidder: first, amount: 9000 } }
      - wait: P5D
      - { send: pay, from: buyer }
      - { send: ship, from: seller }
      - { send: arrived, from: buyer }
      - { send: ask-rebate, from: buyer, data: { rebate: 8999 } }
      - wait: P4D
      - expect: { status: completed, state: sold, incident: null, money: { authorized: 0, captured: 10200, refunded: 8999, paidOut: 1201, balance: 0 } }

  - name: "incident: a rebate above what was paid can be asked for and granted"
    start: { parties: { seller: vendor } }
    stock: { lot: 1 }
    steps:
      - { send: list, from: seller }
      - { send: bid, data: { bidder: first, amount: 9000 } }
      - wait: P5D
      - { send: pay, from: buyer }
      - { send: ship, from: seller }
      - { send: arrived, from: buyer }
      - { send: ask-rebate, from: buyer, data: { rebate: 10201 } }
      - { send: grant, from: seller }
      - expect: { status: incident, state: rebate-asked, incident: failed, money: { authorized: 0, captured: 10200, refunded: 0, paidOut: 0, balance: 10200 } }

  - name: "money-left: a return that is never posted ends the sale with nobody paid"
    start: { parties: { seller: vendor } }
    stock: { lot: 1 }
    steps:
      - { send: list, from: seller }
      - { send: bid, data: { bidder: first, amount: 9000 } }
      - wait: P5D
      - { send: pay, from: buyer }
      - { send: ship, from: seller }
      - { send: arrived, from: buyer }
      - { send: ask-rebate, from: buyer, data: { rebate: 2000 } }
      - wait: P4D
      - wait: P14D
      - expect: { status: cancelled, state: unsold, incident: null, money: { authorized: 0, captured: 10200, refunded: 0, paidOut: 0, balance: 10200 } }

  - name: "money-stuck: the shipping deadline is written to the wrong field"
    start: { parties: { seller: vendor } }
    stock: { lot: 1 }
    steps:
      - { send: list, from: seller }
      - { send: bid, data: { bidder: first, amount: 9000 } }
      - wait: P5D
      - { send: pay, from: buyer }
      - wait: P400D
      - expect: { status: waiting, state: to-ship, incident: null, money: { authorized: 10200, captured: 0, refunded: 0, paidOut: 0, balance: 0 } }

  - name: "stock-stuck: the deadline for a passed lot applies only while it can be relisted"
    start: { parties: { seller: vendor } }
    stock: { lot: 1 }
    steps:
      - { send: list, from: seller }
      - wait: P5D
      - { send: relist, from: seller }
      - wait: P5D
      - { send: relist, from: seller }
      - wait: P400D
      - expect: { status: waiting, state: passed, incident: null, money: { authorized: 0, captured: 0, refunded: 0, paidOut: 0, balance: 0 }, ran: [ reserveStock ] }

  - name: "incident: listing a lot that is already gone has nowhere to go"
    start: { parties: { seller: vendor } }
    stock: { lot: 0 }
    steps:
      - { send: list, from: seller }
      - expect: { status: incident, state: draft, incident: failed, money: { authorized: 0, captured: 0, refunded: 0, paidOut: 0, balance: 0 } }
