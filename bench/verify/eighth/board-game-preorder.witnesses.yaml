process: ./board-game-preorder.yaml
scenarios:
  - name: "stock-stuck: a declined deposit goes back to a wait that has lost its deadline"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { harbour-lights: 20 }
    script: { chargeBuyer: [ fail ] }
    steps:
      - { send: pre-order, from: buyer, data: { copies: 2, region: home } }
      - { send: pay-deposit, from: buyer }
      - wait: P3Y
      - expect: { status: waiting, state: deposit-due, incident: null, money: { authorized: 0, captured: 0, refunded: 0, paidOut: 0, fees: 0, balance: 0 }, stock: { harbour-lights: 18 } }

  - name: "incident: a fourth try at the balance overruns billing"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { harbour-lights: 20 }
    script: { chargeBuyer: [ ok, fail, fail, fail ] }
    steps:
      - { send: pre-order, from: buyer, data: { copies: 2, region: home } }
      - { send: pay-deposit, from: buyer }
      - { send: landed }
      - wait: P15D
      - expect: { status: incident, state: balance-late, incident: loop, money: { authorized: 0, captured: 3000, refunded: 0, paidOut: 0, fees: 0, balance: 3000 } }

  - name: "incident: a fourth delay overruns production"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { harbour-lights: 20 }
    steps:
      - { send: pre-order, from: buyer, data: { copies: 2, region: home } }
      - { send: pay-deposit, from: buyer }
      - { send: delay, from: seller }
      - wait: P14D
      - { send: delay, from: seller }
      - wait: P14D
      - { send: delay, from: seller }
      - wait: P14D
      - { send: delay, from: seller }
      - wait: P14D
      - expect: { status: incident, state: delay-notice, incident: loop, money: { authorized: 0, captured: 3000, refunded: 0, paidOut: 0, fees: 0, balance: 3000 } }

  - name: "money-stuck: a backer whose balance is declined never sends a card"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { harbour-lights: 20 }
    script: { chargeBuyer: [ ok, fail ] }
    steps:
      - { send: pre-order, from: buyer, data: { copies: 2, region: home } }
      - { send: pay-deposit, from: buyer }
      - { send: landed }
      - wait: P3Y
      - expect: { status: waiting, state: balance-late, incident: null, money: { authorized: 0, captured: 3000, refunded: 0, paidOut: 0, fees: 0, balance: 3000 } }

  - name: "money-stuck: a notice of delay is never answered"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { harbour-lights: 20 }
    steps:
      - { send: pre-order, from: buyer, data: { copies: 2, region: home } }
      - { send: pay-deposit, from: buyer }
      - { send: delay, from: seller }
      - wait: P3Y
      - expect: { status: waiting, state: delay-notice, incident: null, money: { authorized: 0, captured: 3000, refunded: 0, paidOut: 0, fees: 0, balance: 3000 } }

  - name: "unpaid-delivery: a game that is lost twice is refunded and still counts as the backer's"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { harbour-lights: 20 }
    steps:
      - { send: pre-order, from: buyer, data: { copies: 2, region: home } }
      - { send: pay-deposit, from: buyer }
      - { send: landed }
      - { send: ship, from: seller }
      - { send: lost }
      - { send: ship, from: seller }
      - { send: lost }
      - expect: { status: cancelled, state: refunded, incident: null, money: { authorized: 0, captured: 12600, refunded: 12600, paidOut: 0, fees: 0, balance: 0 }, data: { itemDeliveryStatus: delivered } }

  - name: "incident: a new address is in a region that has no postage"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { harbour-lights: 20 }
    steps:
      - { send: pre-order, from: buyer, data: { copies: 2, region: home } }
      - { send: pay-deposit, from: buyer }
      - { send: new-address, from: buyer, data: { region: asia } }
      - { send: landed }
      - expect: { status: incident, state: billing, incident: expression, money: { authorized: 0, captured: 3000, refunded: 0, paidOut: 0, fees: 0, balance: 3000 } }

  - name: "money-left: a lost parcel with no copies left ends without a refund"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { harbour-lights: 2 }
    steps:
      - { send: pre-order, from: buyer, data: { copies: 2, region: home } }
      - { send: pay-deposit, from: buyer }
      - { send: landed }
      - { send: ship, from: seller }
      - { send: lost }
      - expect: { status: cancelled, state: lapsed, incident: null, money: { authorized: 0, captured: 12600, refunded: 0, paidOut: 0, fees: 0, balance: 12600 } }

  - name: "money-left: a forfeit pays out the deposit of only one copy"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { harbour-lights: 20 }
    script: { chargeBuyer: [ ok, fail, fail, fail ] }
    steps:
      - { send: pre-order, from: buyer, data: { copies: 2, region: home } }
      - { send: pay-deposit, from: buyer }
      - { send: landed }
      - wait: P10D
      - expect: { status: cancelled, state: forfeited, incident: money-left, money: { authorized: 0, captured: 3000, refunded: 0, paidOut: 1200, fees: 300, balance: 1500 } }

  - name: "party-sets-amount: a late payer sends no copies with the new card and pays only postage"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { harbour-lights: 20 }
    script: { chargeBuyer: [ ok, fail ] }
    steps:
      - { send: pre-order, from: buyer, data: { copies: 1, region: home } }
      - { send: pay-deposit, from: buyer }
      - { send: landed }
      - { send: new-card, from: buyer, data: { paymentMethod: card-2, copies: 0 } }
      - expect: { status: waiting, state: packing, incident: null, money: { authorized: 0, captured: 2100, refunded: 0, paidOut: 0, fees: 0, balance: 2100 } }

  - name: "incident: the handling fee is more than the deposit on one copy"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { harbour-lights: 20 }
    script: { chargeBuyer: [ ok, fail, fail, fail ] }
    steps:
      - { send: pre-order, from: buyer, data: { copies: 1, region: home } }
      - { send: pay-deposit, from: buyer }
      - { send: landed }
      - wait: P10D
      - expect: { status: incident, state: forfeited, incident: failed, money: { authorized: 0, captured: 1500, refunded: 0, paidOut: 0, fees: 0, balance: 1500 } }

  - name: "money-left: a backer who leaves over a delay is not refunded"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { harbour-lights: 20 }
    steps:
      - { send: pre-order, from: buyer, data: { copies: 2, region: home } }
      - { send: pay-deposit, from: buyer }
      - { send: delay, from: seller }
      - { send: stay-or-go, from: buyer, data: { answer: go } }
      - expect: { status: cancelled, state: lapsed, incident: money-left, money: { authorized: 0, captured: 3000, refunded: 0, paidOut: 0, fees: 0, balance: 3000 } }
