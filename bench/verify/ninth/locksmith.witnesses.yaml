process: ./locksmith.yaml
scenarios:
  - name: "incident: a declined card for parts goes on to bill them"
    start: { buyerId: ada, parties: { seller: keys } }
    script: { authorizePayment: [ok, fail] }
    steps:
      - { send: call, from: buyer, data: { address: 1 High St } }
      - { send: set-off, from: seller }
      - { send: arrive, from: seller }
      - { send: quote-parts, from: seller, data: { partsCost: 6500 } }
      - { send: agree, from: buyer }
      - { send: finish, from: seller }
      - expect: { state: cancelled, visits: { billing-parts: 1 }, money: { refunded: 9000 } }

  - name: "incident: a second lot of parts is held under the same name"
    start: { buyerId: ada, parties: { seller: keys } }
    steps:
      - { send: call, from: buyer, data: { address: 1 High St } }
      - { send: set-off, from: seller }
      - { send: arrive, from: seller }
      - { send: quote-parts, from: seller, data: { partsCost: 6500 } }
      - { send: agree, from: buyer }
      - { send: quote-parts, from: seller, data: { partsCost: 900 } }
      - { send: agree, from: buyer }
      - expect: { state: parts-quoted, calls: { authorizePayment: 2 }, money: { authorized: 15500 } }

  - name: "hold-expires: each quote for parts restarts the five days"
    start: { buyerId: ada, parties: { seller: keys } }
    steps:
      - { send: call, from: buyer, data: { address: 1 High St } }
      - { send: set-off, from: seller }
      - { send: arrive, from: seller }
      - wait: P4D
      - { send: quote-parts, from: seller, data: { partsCost: 6500 } }
      - { send: refuse, from: buyer }
      - wait: P4D
      - { send: finish, from: seller }
      - expect: { state: cancelled, calls: { capturePayment: 1 }, money: { captured: 0 } }

  - name: "incident: a large award leaves too little for the platform's fee"
    start: { buyerId: ada, parties: { seller: keys } }
    steps:
      - { send: call, from: buyer, data: { address: 1 High St } }
      - { send: set-off, from: seller }
      - { send: arrive, from: seller }
      - { send: finish, from: seller }
      - { send: complain, from: buyer }
      - { send: decide, from: platform, data: { award: 8000 } }
      - expect: { incident: failed, state: paid }

  - name: "incident: thanks without a tip cannot be charged"
    start: { buyerId: ada, parties: { seller: keys } }
    steps:
      - { send: call, from: buyer, data: { address: 1 High St } }
      - { send: set-off, from: seller }
      - { send: arrive, from: seller }
      - { send: finish, from: seller }
      - { send: thank, from: buyer }
      - expect: { incident: expression }

  - name: "incident: a declined tip stops the locksmith being paid"
    start: { buyerId: ada, parties: { seller: keys } }
    script: { chargeBuyer: [fail] }
    steps:
      - { send: call, from: buyer, data: { address: 1 High St } }
      - { send: set-off, from: seller }
      - { send: arrive, from: seller }
      - { send: finish, from: seller }
      - { send: thank, from: buyer, data: { tip: 500 } }
      - expect: { incident: failed, money: { paidOut: 0 } }

  - name: "party-sets-amount: the customer can decide their own complaint"
    start: { buyerId: ada, parties: { seller: keys } }
    steps:
      - { send: call, from: buyer, data: { address: 1 High St } }
      - { send: set-off, from: seller }
      - { send: arrive, from: seller }
      - { send: finish, from: seller }
      - { send: complain, from: buyer }
      - { send: decide, from: buyer, data: { award: 7000 } }
      - expect: { state: paid, money: { refunded: 7000 } }

  - name: "money-left: a late cancellation fee is taken and goes to nobody"
    start: { buyerId: ada, parties: { seller: keys } }
    steps:
      - { send: call, from: buyer, data: { address: 1 High St } }
      - { send: set-off, from: seller }
      - { send: cancel, from: buyer }
      - expect: { state: cancelled, incident: money-left, money: { balance: 3000 } }

  - name: "money-stuck: a quote for parts that gets no answer keeps the hold"
    start: { buyerId: ada, parties: { seller: keys } }
    steps:
      - { send: call, from: buyer, data: { address: 1 High St } }
      - { send: set-off, from: seller }
      - { send: arrive, from: seller }
      - { send: quote-parts, from: seller, data: { partsCost: 6500 } }
      - wait: P400D
      - expect: { state: parts-quoted, status: waiting, money: { authorized: 9000 } }

  - name: "money-stuck: a silent customer keeps the locksmith unpaid"
    start: { buyerId: ada, parties: { seller: keys } }
    steps:
      - { send: call, from: buyer, data: { address: 1 High St } }
      - { send: set-off, from: seller }
      - { send: arrive, from: seller }
      - { send: finish, from: seller }
      - wait: P400D
      - expect: { state: finished, status: waiting, money: { balance: 9000 } }

  - name: "party-sets-amount: the locksmith's quote is charged when the customer is silent"
    start: { buyerId: ada, parties: { seller: keys } }
    steps:
      - { send: call, from: buyer, data: { address: 1 High St } }
      - { send: set-off, from: seller }
      - { send: arrive, from: seller }
      - { send: quote-parts, from: seller, data: { partsCost: 60000 } }
      - wait: PT12H
      - { send: finish, from: seller }
      - wait: P3D
      - expect: { state: paid, money: { paidOut: 67200 } }

  - name: "incident: refused parts are billed with no hold"
    start: { buyerId: ada, parties: { seller: keys } }
    steps:
      - { send: call, from: buyer, data: { address: 1 High St } }
      - { send: set-off, from: seller }
      - { send: arrive, from: seller }
      - { send: quote-parts, from: seller, data: { partsCost: 6500 } }
      - { send: refuse, from: buyer }
      - { send: finish, from: seller }
      - expect: { state: cancelled, visits: { billing-parts: 1 }, money: { refunded: 9000 } }
