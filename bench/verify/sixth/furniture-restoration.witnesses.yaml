process: ./furniture-restoration.yaml
scenarios:
  - name: "money-stuck: a rework that is never finished keeps the advance"
    start: { parties: { seller: vendor } }
    steps:
      - { send: quote, from: seller, data: { price: 40000 } }
      - { send: accept, from: buyer }
      - { send: pay-advance, from: buyer }
      - { send: finish, from: seller }
      - { send: ask-rework, from: buyer, data: { note: The leg wobbles } }
      - wait: P400D
      - expect: { status: waiting, state: rework, incident: null, money: { authorized: 0, captured: 12000, refunded: 0, paidOut: 0, balance: 12000 } }

  - name: "money-stuck: the deadline for a declined balance counts from a state that was never entered"
    start: { parties: { seller: vendor } }
    script: { authorizePayment: [ fail ] }
    steps:
      - { send: quote, from: seller, data: { price: 40000 } }
      - { send: accept, from: buyer }
      - { send: pay-advance, from: buyer }
      - { send: finish, from: seller }
      - { send: approve, from: buyer }
      - wait: P400D
      - expect: { status: waiting, state: balance-due, incident: null, money: { authorized: 0, captured: 12000, refunded: 0, paidOut: 0, balance: 12000 } }

  - name: "hold-expires: postponements are not counted, so collection slips past the hold"
    start: { parties: { seller: vendor } }
    steps:
      - { send: quote, from: seller, data: { price: 40000 } }
      - { send: accept, from: buyer }
      - { send: pay-advance, from: buyer }
      - { send: finish, from: seller }
      - { send: approve, from: buyer }
      - { send: postpone, from: buyer }
      - { send: postpone, from: buyer }
      - { send: postpone, from: buyer }
      - { send: postpone, from: buyer }
      - { send: postpone, from: buyer }
      - { send: postpone, from: buyer }
      - wait: P8D
      - expect: { status: waiting, state: balance-due, incident: null, money: { authorized: 0, captured: 12000, refunded: 0, paidOut: 0, balance: 12000 }, data: { lastError: { action: capturePayment, code: hold-expired, message: "the hold has expired: it lasts 7 days" } } }

  - name: "incident: a fourth counter-offer is let in, and its answer is one quote too many"
    start: { parties: { seller: vendor } }
    steps:
      - { send: quote, from: seller, data: { price: 40000 } }
      - { send: counter, from: buyer, data: { offer: 30000 } }
      - wait: P3D
      - { send: counter, from: buyer, data: { offer: 30000 } }
      - wait: P3D
      - { send: counter, from: buyer, data: { offer: 30000 } }
      - wait: P3D
      - { send: counter, from: buyer, data: { offer: 30000 } }
      - wait: P3D
      - expect: { status: incident, state: countered, incident: loop, money: { authorized: 0, captured: 0, refunded: 0, paidOut: 0, balance: 0 } }

  - name: "incident: after a refused capture the old hold is still open when the next is made"
    start: { parties: { seller: vendor } }
    script: { capturePayment: [ fail ] }
    steps:
      - { send: quote, from: seller, data: { price: 40000 } }
      - { send: accept, from: buyer }
      - { send: pay-advance, from: buyer }
      - { send: finish, from: seller }
      - { send: approve, from: buyer }
      - { send: hand-over, from: seller }
      - { send: pay-balance, from: buyer }
      - expect: { status: waiting, state: balance-due, incident: null, money: { authorized: 28000, captured: 12000, refunded: 0, paidOut: 0, balance: 12000 }, data: { lastError: { action: authorizePayment, code: money, message: "an authorization is already open: capture or void it first" } } }

  - name: "incident: extra work takes a large quote past the highest price"
    start: { parties: { seller: vendor } }
    steps:
      - { send: quote, from: seller, data: { price: 900000 } }
      - { send: accept, from: buyer }
      - { send: pay-advance, from: buyer }
      - { send: propose-extra, from: seller, data: { extra: 500, note: Woodworm } }
      - { send: approve-extra, from: buyer }
      - expect: { status: incident, state: extra-proposed, incident: expression, money: { authorized: 0, captured: 270000, refunded: 0, paidOut: 0, balance: 270000 } }

  - name: "party-sets-amount: extra work that the owner never answered is billed"
    start: { parties: { seller: vendor } }
    steps:
      - { send: quote, from: seller, data: { price: 40000 } }
      - { send: accept, from: buyer }
      - { send: pay-advance, from: buyer }
      - { send: propose-extra, from: seller, data: { extra: 100000, note: New veneer } }
      - wait: P4D
      - { send: finish, from: seller }
      - wait: P7D
      - { send: hand-over, from: seller }
      - expect: { status: completed, state: settled, incident: null, money: { authorized: 0, captured: 140000, refunded: 0, paidOut: 128800, balance: 0 } }

  - name: "party-sets-amount: the owner names a price while accepting the quote"
    start: { parties: { seller: vendor } }
    steps:
      - { send: quote, from: seller, data: { price: 40000 } }
      - { send: accept, from: buyer, data: { price: 5000 } }
      - { send: pay-advance, from: buyer }
      - expect: { status: waiting, state: in-workshop, incident: null, money: { authorized: 0, captured: 1500, refunded: 0, paidOut: 0, balance: 1500 } }

  - name: "money-left: a forfeited advance is paid to nobody"
    start: { parties: { seller: vendor } }
    script: { authorizePayment: [ fail ] }
    steps:
      - { send: quote, from: seller, data: { price: 40000 } }
      - { send: accept, from: buyer }
      - { send: pay-advance, from: buyer }
      - { send: finish, from: seller }
      - { send: approve, from: buyer }
      - wait: P30D
      - expect: { status: failed, state: forfeited, incident: money-left, money: { authorized: 0, captured: 12000, refunded: 0, paidOut: 0, balance: 12000 } }

  - name: "money-left: a workshop that gives up does not return the advance"
    start: { parties: { seller: vendor } }
    steps:
      - { send: quote, from: seller, data: { price: 40000 } }
      - { send: accept, from: buyer }
      - { send: pay-advance, from: buyer }
      - { send: give-up, from: seller }
      - expect: { status: cancelled, state: lapsed, incident: money-left, money: { authorized: 0, captured: 12000, refunded: 0, paidOut: 0, balance: 12000 } }

  - name: "promise: the balance assumes that the advance was 30% of the final price"
    start: { parties: { seller: vendor } }
    steps:
      - { send: quote, from: seller, data: { price: 40000 } }
      - { send: accept, from: buyer }
      - { send: pay-advance, from: buyer }
      - { send: propose-extra, from: seller, data: { extra: 10000, note: New springs } }
      - { send: approve-extra, from: buyer }
      - { send: finish, from: seller }
      - { send: approve, from: buyer }
      - { send: hand-over, from: seller }
      - expect: { status: completed, state: settled, incident: promise, money: { authorized: 0, captured: 47000, refunded: 0, paidOut: 43240, balance: 0 } }

  - name: "promise: the advance and the balance are both rounded up, a penny over the price"
    start: { parties: { seller: vendor } }
    steps:
      - { send: quote, from: seller, data: { price: 40005 } }
      - { send: accept, from: buyer }
      - { send: pay-advance, from: buyer }
      - { send: finish, from: seller }
      - { send: approve, from: buyer }
      - expect: { status: incident, state: ready, incident: promise, money: { authorized: 28004, captured: 12002, refunded: 0, paidOut: 0, balance: 12002 } }
