process: ./dog-walking.yaml
scenarios:
  - name: "promise: one walk more than was booked can be logged"
    start: { buyerId: buyer, parties: { seller: seller } }
    steps:
      - { send: request, from: buyer, data: { plan: 3 } }
      - { send: take-on, from: seller }
      - { send: walked, from: seller }
      - { send: walked, from: seller }
      - { send: walked, from: seller }
      - { send: walked, from: seller }
      - expect: { status: incident, state: walking, incident: promise, money: { authorized: 4500, captured: 0, refunded: 0, paidOut: 0, fees: 0, balance: 0 } }

  - name: "promise: last week's walks carry into a smaller week"
    start: { buyerId: buyer, parties: { seller: seller } }
    steps:
      - { send: request, from: buyer, data: { plan: 3 } }
      - { send: take-on, from: seller }
      - { send: walked, from: seller }
      - { send: walked, from: seller }
      - { send: walked, from: seller }
      - { send: change-plan, from: buyer, data: { plan: 2 } }
      - wait: P7D
      - expect: { status: incident, state: walking, incident: promise, money: { authorized: 3000, captured: 4500, refunded: 0, paidOut: 3600, fees: 900, balance: 0 } }

  - name: "promise: a plan that is raised for next week lets more walks into this one"
    start: { buyerId: buyer, parties: { seller: seller } }
    steps:
      - { send: request, from: buyer, data: { plan: 1 } }
      - { send: take-on, from: seller }
      - { send: walked, from: seller }
      - { send: change-plan, from: buyer, data: { plan: 2 } }
      - { send: walked, from: seller }
      - expect: { status: incident, state: walking, incident: promise, money: { authorized: 1500, captured: 0, refunded: 0, paidOut: 0, fees: 0, balance: 0 } }

  - name: "hold-expires: the deadline of an objection counts from the objection"
    start: { buyerId: buyer, parties: { seller: seller } }
    steps:
      - { send: request, from: buyer, data: { plan: 3 } }
      - { send: take-on, from: seller }
      - { send: walked, from: seller }
      - wait: P5D
      - { send: object, from: buyer, data: { missed: 1 } }
      - wait: P6DT12H
      - expect: { status: waiting, state: arrears, incident: null, money: { authorized: 0, captured: 0, refunded: 0, paidOut: 0, fees: 0, balance: 0 }, data: { lastError: { action: capturePayment, code: hold-expired, message: 'the hold has expired: it lasts 7 days' } } }

  - name: "hold-expires: three days to review run past the hold"
    start: { buyerId: buyer, parties: { seller: seller } }
    steps:
      - { send: request, from: buyer, data: { plan: 3 } }
      - { send: take-on, from: seller }
      - { send: walked, from: seller }
      - wait: P8D
      - expect: { status: waiting, state: arrears, incident: null, money: { authorized: 0, captured: 0, refunded: 0, paidOut: 0, fees: 0, balance: 0 }, data: { lastError: { action: capturePayment, code: hold-expired, message: 'the hold has expired: it lasts 7 days' } } }

  - name: "money-stuck: an objection that the walker ignores keeps the hold"
    start: { buyerId: buyer, parties: { seller: seller } }
    steps:
      - { send: request, from: buyer, data: { plan: 3 } }
      - { send: take-on, from: seller }
      - { send: walked, from: seller }
      - wait: P5D
      - { send: object, from: buyer, data: { missed: 1 } }
      - wait: P3Y
      - expect: { status: waiting, state: objected, incident: null, money: { authorized: 4500, captured: 0, refunded: 0, paidOut: 0, fees: 0, balance: 0 } }

  - name: "party-sets-amount: an owner concedes their own objection and pays nothing"
    start: { buyerId: buyer, parties: { seller: seller } }
    steps:
      - { send: request, from: buyer, data: { plan: 3 } }
      - { send: take-on, from: seller }
      - { send: walked, from: seller }
      - { send: walked, from: seller }
      - wait: P5D
      - { send: object, from: buyer, data: { missed: 2 } }
      - { send: concede, from: buyer }
      - expect: { status: waiting, state: weekend, incident: null, money: { authorized: 0, captured: 0, refunded: 0, paidOut: 0, fees: 0, balance: 0 } }

  - name: "money-left: arrears that are paid in the last week never reach the walker"
    start: { buyerId: buyer, parties: { seller: seller } }
    script: { capturePayment: [ fail ] }
    steps:
      - { send: request, from: buyer, data: { plan: 3 } }
      - { send: take-on, from: seller }
      - { send: walked, from: seller }
      - { send: give-notice, from: buyer }
      - wait: P6D
      - { send: new-card, from: buyer, data: { paymentMethod: card-2 } }
      - wait: P1D
      - expect: { status: completed, state: ended, incident: null, money: { authorized: 0, captured: 1500, refunded: 0, paidOut: 0, fees: 0, balance: 1500 } }

  - name: "promise: the fee is taken on walks that were booked and not walked"
    start: { buyerId: buyer, parties: { seller: seller } }
    steps:
      - { send: request, from: buyer, data: { plan: 3 } }
      - { send: take-on, from: seller }
      - { send: walked, from: seller }
      - { send: walked, from: seller }
      - wait: P6D
      - expect: { status: incident, state: weekend, incident: promise, money: { authorized: 0, captured: 3000, refunded: 0, paidOut: 2100, fees: 900, balance: 0 } }

  - name: "incident: the hold of a week in arrears is still open when the next is made"
    start: { buyerId: buyer, parties: { seller: seller } }
    script: { capturePayment: [ fail ] }
    steps:
      - { send: request, from: buyer, data: { plan: 3 } }
      - { send: take-on, from: seller }
      - { send: walked, from: seller }
      - wait: P6D
      - { send: new-card, from: buyer, data: { paymentMethod: card-2 } }
      - wait: P1D
      - expect: { status: waiting, state: card-declined, incident: null, money: { authorized: 4500, captured: 1500, refunded: 0, paidOut: 1200, fees: 300, balance: 0 }, data: { lastError: { action: authorizePayment, code: money, message: 'an authorization is already open: capture or void it first' } } }

  - name: "promise: the second week's fee is taken on both weeks"
    start: { buyerId: buyer, parties: { seller: seller } }
    steps:
      - { send: request, from: buyer, data: { plan: 3 } }
      - { send: take-on, from: seller }
      - { send: walked, from: seller }
      - wait: P7D
      - { send: walked, from: seller }
      - wait: P6D
      - expect: { status: incident, state: weekend, incident: promise, money: { authorized: 0, captured: 3000, refunded: 0, paidOut: 2100, fees: 900, balance: 0 } }

  - name: "money-stuck: a week with no walks never closes"
    start: { buyerId: buyer, parties: { seller: seller } }
    steps:
      - { send: request, from: buyer, data: { plan: 3 } }
      - { send: take-on, from: seller }
      - wait: P3Y
      - expect: { status: waiting, state: walking, incident: null, money: { authorized: 4500, captured: 0, refunded: 0, paidOut: 0, fees: 0, balance: 0 }, visits: { walking: 1 } }
