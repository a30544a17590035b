process: ./grocery-order.yaml
scenarios:
  - name: "incident: returned coffee is not counted, so more is refunded than was bought"
    start: { parties: { seller: vendor } }
    stock: { delivery-slot: 5 }
    steps:
      - { send: check-out, from: buyer, data: { oranges: 3, coffee: 2, tip: 100 } }
      - { send: dispatch, from: seller }
      - { send: drop-off, from: seller }
      - { send: send-back, from: buyer, data: { sku: coffee, units: 2 } }
      - { send: take-back, from: seller }
      - { send: send-back, from: buyer, data: { sku: coffee, units: 2 } }
      - { send: take-back, from: seller }
      - expect: { status: incident, state: return-asked, incident: failed, money: { authorized: 0, captured: 3250, refunded: 1700, paidOut: 0, balance: 1550 } }

  - name: "incident: a fourth delivery attempt is offered, one more than the van may make"
    start: { parties: { seller: vendor } }
    stock: { delivery-slot: 5 }
    steps:
      - { send: check-out, from: buyer, data: { oranges: 3, coffee: 2, tip: 100 } }
      - { send: dispatch, from: seller }
      - { send: nobody-home, from: seller }
      - { send: try-again, from: buyer }
      - { send: nobody-home, from: seller }
      - { send: try-again, from: buyer }
      - { send: nobody-home, from: seller }
      - { send: try-again, from: buyer }
      - expect: { status: incident, state: missed, incident: loop, money: { authorized: 0, captured: 3250, refunded: 0, paidOut: 0, balance: 3250 } }

  - name: "incident: a basket with no tip cannot be priced"
    start: { parties: { seller: vendor } }
    stock: { delivery-slot: 5 }
    steps:
      - { send: check-out, from: buyer, data: { oranges: 1, coffee: 1 } }
      - expect: { status: incident, state: pricing, incident: expression, money: { authorized: 0, captured: 0, refunded: 0, paidOut: 0, balance: 0 } }

  - name: "incident: a declined basket has nowhere to go"
    start: { parties: { seller: vendor } }
    stock: { delivery-slot: 5 }
    script: { authorizePayment: [ fail ] }
    steps:
      - { send: check-out, from: buyer, data: { oranges: 3, coffee: 2, tip: 100 } }
      - expect: { status: incident, state: pricing, incident: failed, money: { authorized: 0, captured: 0, refunded: 0, paidOut: 0, balance: 0 } }

  - name: "hold-expires: every refused substitute restarts the picking deadline"
    start: { parties: { seller: vendor } }
    stock: { delivery-slot: 5 }
    steps:
      - { send: check-out, from: buyer, data: { oranges: 3, coffee: 2, tip: 100 } }
      - wait: PT47H
      - { send: substitute, from: seller, data: { swapPrice: 900 } }
      - { send: refuse-substitute, from: buyer }
      - wait: PT47H
      - { send: substitute, from: seller, data: { swapPrice: 900 } }
      - { send: refuse-substitute, from: buyer }
      - wait: PT47H
      - { send: substitute, from: seller, data: { swapPrice: 900 } }
      - { send: refuse-substitute, from: buyer }
      - wait: PT47H
      - { send: dispatch, from: seller }
      - expect: { status: cancelled, state: cancelled, incident: null, money: { authorized: 0, captured: 0, refunded: 0, paidOut: 0, balance: 0 }, data: { lastError: { action: capturePayment, code: hold-expired, message: "the hold has expired: it lasts 7 days" } } }

  - name: "money-stuck: a substitute that is never answered keeps the hold"
    start: { parties: { seller: vendor } }
    stock: { delivery-slot: 5 }
    steps:
      - { send: check-out, from: buyer, data: { oranges: 3, coffee: 2, tip: 100 } }
      - { send: substitute, from: seller, data: { swapPrice: 900 } }
      - wait: P400D
      - expect: { status: waiting, state: substituting, incident: null, money: { authorized: 3250, captured: 0, refunded: 0, paidOut: 0, balance: 0 } }

  - name: "money-stuck: a missed delivery that is never rebooked keeps the payment"
    start: { parties: { seller: vendor } }
    stock: { delivery-slot: 5 }
    steps:
      - { send: check-out, from: buyer, data: { oranges: 3, coffee: 2, tip: 100 } }
      - { send: dispatch, from: seller }
      - { send: nobody-home, from: seller }
      - wait: P400D
      - expect: { status: waiting, state: missed, incident: null, money: { authorized: 0, captured: 3250, refunded: 0, paidOut: 0, balance: 3250 } }

  - name: "stock-stuck: a declined card keeps the delivery slot for good"
    start: { parties: { seller: vendor } }
    stock: { delivery-slot: 5 }
    script: { authorizePayment: [ fail ] }
    steps:
      - { send: check-out, from: buyer, data: { oranges: 3, coffee: 2, tip: 100 } }
      - wait: P400D
      - expect: { status: waiting, state: card-needed, incident: null, money: { authorized: 0, captured: 0, refunded: 0, paidOut: 0, balance: 0 }, ran: [ reserveStock, voidPayment, setLines, setLines ] }

  - name: "money-left: the delivery charge of an undeliverable order is never booked"
    start: { parties: { seller: vendor } }
    stock: { delivery-slot: 5 }
    steps:
      - { send: check-out, from: buyer, data: { oranges: 3, coffee: 2, tip: 100 } }
      - { send: dispatch, from: seller }
      - { send: nobody-home, from: seller }
      - wait: P2D
      - expect: { status: failed, state: undeliverable, incident: money-left, money: { authorized: 0, captured: 3250, refunded: 2660, paidOut: 0, balance: 590 } }

  - name: "money-left: the third missed delivery cancels the order with no refund"
    start: { parties: { seller: vendor } }
    stock: { delivery-slot: 5 }
    steps:
      - { send: check-out, from: buyer, data: { oranges: 3, coffee: 2, tip: 100 } }
      - { send: dispatch, from: seller }
      - { send: nobody-home, from: seller }
      - { send: try-again, from: buyer }
      - { send: nobody-home, from: seller }
      - { send: try-again, from: buyer }
      - { send: nobody-home, from: seller }
      - expect: { status: cancelled, state: cancelled, incident: money-left, money: { authorized: 0, captured: 3250, refunded: 0, paidOut: 0, balance: 3250 } }

  - name: "party-sets-amount: silence accepts a substitute at the shop's own price"
    start: { parties: { seller: vendor } }
    stock: { delivery-slot: 5 }
    steps:
      - { send: check-out, from: buyer, data: { oranges: 3, coffee: 2, tip: 100 } }
      - { send: substitute, from: seller, data: { swapPrice: 3000 } }
      - wait: PT45M
      - { send: dispatch, from: seller }
      - { send: drop-off, from: seller }
      - wait: P3D
      - expect: { status: completed, state: closed, incident: null, money: { authorized: 0, captured: 7550, refunded: 0, paidOut: 6334, balance: 0 } }

  - name: "party-sets-amount: the shop can accept its own substitute"
    start: { parties: { seller: vendor } }
    stock: { delivery-slot: 5 }
    steps:
      - { send: check-out, from: buyer, data: { oranges: 3, coffee: 2, tip: 100 } }
      - { send: substitute, from: seller, data: { swapPrice: 3000 } }
      - { send: take-substitute, from: seller }
      - { send: dispatch, from: seller }
      - { send: drop-off, from: seller }
      - wait: P3D
      - expect: { status: completed, state: closed, incident: null, money: { authorized: 0, captured: 7550, refunded: 0, paidOut: 6334, balance: 0 } }
