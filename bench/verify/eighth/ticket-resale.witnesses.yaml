process: ./ticket-resale.yaml
scenarios:
  - name: "party-sets-amount: a buyer agrees to their own proposal"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { ticket: 1 }
    steps:
      - { send: list, from: seller, data: { price: 8000, showAt: 2030-01-20T19:00:00Z } }
      - { send: grab, from: buyer }
      - { send: pay, from: buyer }
      - { send: sent, from: seller }
      - { send: got-it, from: buyer }
      - wait: P20D
      - { send: dispute, from: buyer, data: { reason: wrong-seat } }
      - { send: propose, from: buyer, data: { giveBack: 7000 } }
      - { send: agree, from: buyer }
      - expect: { status: completed, state: released, incident: null, money: { authorized: 0, captured: 8000, refunded: 7000, paidOut: 800, fees: 200, balance: 0 } }

  - name: "party-sets-amount: a counter-proposal keeps the first proposer's name, so its author can agree to it"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { ticket: 1 }
    steps:
      - { send: list, from: seller, data: { price: 8000, showAt: 2030-01-20T19:00:00Z } }
      - { send: grab, from: buyer }
      - { send: pay, from: buyer }
      - { send: sent, from: seller }
      - { send: got-it, from: buyer }
      - wait: P20D
      - { send: dispute, from: buyer, data: { reason: wrong-seat } }
      - { send: propose, from: seller, data: { giveBack: 500 } }
      - { send: propose, from: buyer, data: { giveBack: 7000 } }
      - { send: agree, from: buyer }
      - expect: { status: completed, state: released, incident: null, money: { authorized: 0, captured: 8000, refunded: 7000, paidOut: 800, fees: 200, balance: 0 } }

  - name: "party-sets-amount: a buyer agrees to the seller's proposal with a figure of their own"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { ticket: 1 }
    steps:
      - { send: list, from: seller, data: { price: 8000, showAt: 2030-01-20T19:00:00Z } }
      - { send: grab, from: buyer }
      - { send: pay, from: buyer }
      - { send: sent, from: seller }
      - { send: got-it, from: buyer }
      - wait: P20D
      - { send: dispute, from: buyer, data: { reason: wrong-seat } }
      - { send: propose, from: seller, data: { giveBack: 500 } }
      - { send: agree, from: buyer, data: { giveBack: 7000 } }
      - expect: { status: completed, state: released, incident: null, money: { authorized: 0, captured: 8000, refunded: 7000, paidOut: 800, fees: 200, balance: 0 } }

  - name: "unpaid-delivery: a settlement of the whole price leaves the ticket with the buyer"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { ticket: 1 }
    steps:
      - { send: list, from: seller, data: { price: 8000, showAt: 2030-01-20T19:00:00Z } }
      - { send: grab, from: buyer }
      - { send: pay, from: buyer }
      - { send: sent, from: seller }
      - { send: got-it, from: buyer }
      - wait: P20D
      - { send: dispute, from: buyer, data: { reason: wrong-seat } }
      - { send: propose, from: buyer, data: { giveBack: 8000 } }
      - { send: agree, from: seller }
      - expect: { status: completed, state: released, incident: null, money: { authorized: 0, captured: 8000, refunded: 8000, paidOut: 0, fees: 0, balance: 0 }, data: { itemDeliveryStatus: delivered } }

  - name: "unpaid-delivery: a dispute that staff never decide is refunded with the ticket still valid"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { ticket: 1 }
    steps:
      - { send: list, from: seller, data: { price: 8000, showAt: 2030-01-20T19:00:00Z } }
      - { send: grab, from: buyer }
      - { send: pay, from: buyer }
      - { send: sent, from: seller }
      - { send: got-it, from: buyer }
      - wait: P20D
      - { send: dispute, from: buyer, data: { reason: wrong-seat } }
      - wait: P19D
      - expect: { status: cancelled, state: refunded, incident: null, money: { authorized: 0, captured: 8000, refunded: 8000, paidOut: 0, fees: 0, balance: 0 }, data: { itemDeliveryStatus: delivered } }

  - name: "incident: the least fee is more than a settlement leaves"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { ticket: 1 }
    steps:
      - { send: list, from: seller, data: { price: 8000, showAt: 2030-01-20T19:00:00Z } }
      - { send: grab, from: buyer }
      - { send: pay, from: buyer }
      - { send: sent, from: seller }
      - { send: got-it, from: buyer }
      - wait: P20D
      - { send: dispute, from: buyer, data: { reason: wrong-seat } }
      - { send: propose, from: buyer, data: { giveBack: 7900 } }
      - { send: agree, from: seller }
      - expect: { status: incident, state: released, incident: failed, money: { authorized: 0, captured: 8000, refunded: 7900, paidOut: 0, fees: 0, balance: 100 } }

  - name: "hold-expires: transfers are never counted, so they go on past the hold"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { ticket: 1 }
    steps:
      - { send: list, from: seller, data: { price: 8000, showAt: 2030-01-20T19:00:00Z } }
      - { send: grab, from: buyer }
      - { send: pay, from: buyer }
      - wait: PT23H
      - { send: sent, from: seller }
      - wait: PT11H
      - { send: not-here, from: buyer }
      - wait: PT23H
      - { send: sent, from: seller }
      - wait: PT11H
      - { send: not-here, from: buyer }
      - wait: PT23H
      - { send: sent, from: seller }
      - wait: PT11H
      - { send: not-here, from: buyer }
      - wait: PT23H
      - { send: sent, from: seller }
      - wait: PT11H
      - { send: not-here, from: buyer }
      - wait: PT23H
      - { send: sent, from: seller }
      - wait: PT11H
      - { send: got-it, from: buyer }
      - expect: { status: cancelled, state: unsold, incident: null, money: { authorized: 0, captured: 0, refunded: 0, paidOut: 0, fees: 0, balance: 0 }, data: { lastError: { action: capturePayment, code: hold-expired, message: 'the hold has expired: it lasts 7 days' } } }

  - name: "stock-stuck: an abandoned checkout relists a ticket that is still reserved"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { ticket: 1 }
    steps:
      - { send: list, from: seller, data: { price: 8000, showAt: 2030-01-20T19:00:00Z } }
      - { send: grab, from: buyer }
      - wait: P3Y
      - expect: { status: waiting, state: listed, incident: null, money: { authorized: 0, captured: 0, refunded: 0, paidOut: 0, fees: 0, balance: 0 }, stock: { ticket: 0 } }

  - name: "unpaid-delivery: the ticket is handed over before a capture that is declined"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { ticket: 1 }
    script: { capturePayment: [ fail ] }
    steps:
      - { send: list, from: seller, data: { price: 8000, showAt: 2030-01-20T19:00:00Z } }
      - { send: grab, from: buyer }
      - { send: pay, from: buyer }
      - { send: sent, from: seller }
      - { send: got-it, from: buyer }
      - expect: { status: cancelled, state: unsold, incident: null, money: { authorized: 0, captured: 0, refunded: 0, paidOut: 0, fees: 0, balance: 0 }, data: { itemDeliveryStatus: delivered } }

  - name: "incident: a dispute is opened with no reason"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { ticket: 1 }
    steps:
      - { send: list, from: seller, data: { price: 8000, showAt: 2030-01-20T19:00:00Z } }
      - { send: grab, from: buyer }
      - { send: pay, from: buyer }
      - { send: sent, from: seller }
      - { send: got-it, from: buyer }
      - wait: P20D
      - { send: dispute, from: buyer }
      - expect: { status: incident, state: disputed, incident: expression, money: { authorized: 0, captured: 8000, refunded: 0, paidOut: 0, fees: 0, balance: 8000 } }

  - name: "incident: a proposal is bounded by the face value, and is more than a cheap ticket cost"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { ticket: 1 }
    steps:
      - { send: list, from: seller, data: { price: 5000, showAt: 2030-01-20T19:00:00Z } }
      - { send: grab, from: buyer }
      - { send: pay, from: buyer }
      - { send: sent, from: seller }
      - { send: got-it, from: buyer }
      - wait: P20D
      - { send: dispute, from: buyer, data: { reason: refused-at-door } }
      - { send: propose, from: buyer, data: { giveBack: 6000 } }
      - { send: agree, from: seller }
      - expect: { status: incident, state: splitting, incident: failed, money: { authorized: 0, captured: 5000, refunded: 0, paidOut: 0, fees: 0, balance: 5000 } }

  - name: "money-stuck: a buyer who never checks the ticket keeps the hold"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { ticket: 1 }
    steps:
      - { send: list, from: seller, data: { price: 8000, showAt: 2030-01-20T19:00:00Z } }
      - { send: grab, from: buyer }
      - { send: pay, from: buyer }
      - { send: sent, from: seller }
      - wait: P3Y
      - expect: { status: waiting, state: checking, incident: null, money: { authorized: 8000, captured: 0, refunded: 0, paidOut: 0, fees: 0, balance: 0 } }
