process: ./instrument-rental.yaml
scenarios:
  - name: "hold-expires: a six-day rental comes back late, and the claim finds the deposit gone"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { cello: 1 }
    steps:
      - { send: reserve, from: buyer, data: { days: 6 } }
      - { send: pay, from: buyer }
      - { send: hand-over, from: seller }
      - wait: P6DT20H
      - { send: returned, from: seller }
      - wait: PT10H
      - { send: claim, from: seller, data: { damage: 6000 } }
      - expect: { status: completed, state: settled, incident: null, money: { authorized: 0, captured: 10800, refunded: 0, paidOut: 8640, fees: 2160, balance: 0 }, data: { lastError: { action: capturePayment, code: hold-expired, message: 'the hold has expired: it lasts 7 days' } } }

  - name: "hold-expires: three days to inspect outlast a deposit that was about to be renewed"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { cello: 1 }
    steps:
      - { send: reserve, from: buyer, data: { days: 3 } }
      - { send: pay, from: buyer }
      - { send: hand-over, from: seller }
      - { send: extend, from: buyer, data: { more: 2 } }
      - wait: P4DT20H
      - { send: returned, from: seller }
      - wait: P2DT12H
      - { send: claim, from: seller, data: { damage: 6000 } }
      - expect: { status: completed, state: settled, incident: null, money: { authorized: 0, captured: 9000, refunded: 0, paidOut: 7200, fees: 1800, balance: 0 }, data: { lastError: { action: capturePayment, code: hold-expired, message: 'the hold has expired: it lasts 7 days' } } }

  - name: "hold-expires: four days of grace on a four-day rental outlast the deposit"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { cello: 1 }
    steps:
      - { send: reserve, from: buyer, data: { days: 4 } }
      - { send: pay, from: buyer }
      - { send: hand-over, from: seller }
      - wait: P8D
      - expect: { status: failed, state: recovery, incident: null, money: { authorized: 0, captured: 7200, refunded: 0, paidOut: 7200, fees: 0, balance: 0 }, data: { lastError: { action: capturePayment, code: hold-expired, message: 'the hold has expired: it lasts 7 days' } } }

  - name: "incident: the deposit is renewed while the old hold is open"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { cello: 1 }
    steps:
      - { send: reserve, from: buyer, data: { days: 3 } }
      - { send: pay, from: buyer }
      - { send: hand-over, from: seller }
      - { send: extend, from: buyer, data: { more: 4 } }
      - wait: P5D
      - expect: { status: waiting, state: unsecured, incident: null, money: { authorized: 40000, captured: 12600, refunded: 0, paidOut: 0, fees: 0, balance: 12600 }, data: { lastError: { action: authorizePayment, code: money, message: 'an authorization named "deposit" is already open: capture or void it first' } } }

  - name: "incident: a claim may be as large as deposit and rent together"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { cello: 1 }
    steps:
      - { send: reserve, from: buyer, data: { days: 3 } }
      - { send: pay, from: buyer }
      - { send: hand-over, from: seller }
      - { send: returned, from: seller }
      - { send: claim, from: seller, data: { damage: 40001 } }
      - expect: { status: completed, state: settled, incident: null, money: { authorized: 0, captured: 5400, refunded: 0, paidOut: 4320, fees: 1080, balance: 0 }, data: { lastError: { action: capturePayment, code: money, message: '€400.01 is more than what is authorized, €400.00' } } }

  - name: "party-sets-amount: a claim that nobody answers is paid as the shop wrote it"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { cello: 1 }
    steps:
      - { send: reserve, from: buyer, data: { days: 3 } }
      - { send: pay, from: buyer }
      - { send: hand-over, from: seller }
      - { send: returned, from: seller }
      - { send: claim, from: seller, data: { damage: 40000 } }
      - wait: P7D
      - expect: { status: completed, state: settled, incident: null, money: { authorized: 0, captured: 45400, refunded: 0, paidOut: 44320, fees: 1080, balance: 0 } }

  - name: "money-stuck: the rent waits for ever after a deposit cannot be renewed"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { cello: 1 }
    script: { authorizePayment: [ ok, fail ] }
    steps:
      - { send: reserve, from: buyer, data: { days: 10 } }
      - { send: pay, from: buyer }
      - { send: hand-over, from: seller }
      - wait: P3Y
      - expect: { status: waiting, state: unsecured, incident: null, money: { authorized: 0, captured: 18000, refunded: 0, paidOut: 0, fees: 0, balance: 18000 } }

  - name: "money-left: the rent stays behind when an overdue deposit is declined"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { cello: 1 }
    script: { capturePayment: [ fail ] }
    steps:
      - { send: reserve, from: buyer, data: { days: 3 } }
      - { send: pay, from: buyer }
      - { send: hand-over, from: seller }
      - wait: P4D
      - expect: { status: cancelled, state: lapsed, incident: money-left, money: { authorized: 0, captured: 5400, refunded: 0, paidOut: 0, fees: 0, balance: 5400 } }

  - name: "incident: a declined extension stays in the rent, and the fee is more than was paid"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { cello: 1 }
    script: { chargeBuyer: [ ok, fail ] }
    steps:
      - { send: reserve, from: buyer, data: { days: 1 } }
      - { send: pay, from: buyer }
      - { send: hand-over, from: seller }
      - { send: extend, from: buyer, data: { more: 7 } }
      - { send: returned, from: seller }
      - { send: all-well, from: seller }
      - expect: { status: incident, state: settled, incident: failed, money: { authorized: 40000, captured: 1800, refunded: 0, paidOut: 0, fees: 0, balance: 1800 } }

  - name: "party-sets-amount: a rental of no days costs nothing"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { cello: 1 }
    steps:
      - { send: reserve, from: buyer, data: { days: 0 } }
      - { send: pay, from: buyer }
      - expect: { status: waiting, state: booked, incident: null, money: { authorized: 0, captured: 0, refunded: 0, paidOut: 0, fees: 0, balance: 0 } }

  - name: "stock-stuck: a declined card goes back to the listing with the cello still reserved"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { cello: 1 }
    script: { chargeBuyer: [ fail ] }
    steps:
      - { send: reserve, from: buyer, data: { days: 3 } }
      - { send: pay, from: buyer }
      - wait: P3Y
      - expect: { status: waiting, state: listed, incident: null, money: { authorized: 0, captured: 0, refunded: 0, paidOut: 0, fees: 0, balance: 0 }, stock: { cello: 0 } }

  - name: "incident: an overturned claim refunds the rent too, and leaves nothing for the fee"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { cello: 1 }
    steps:
      - { send: reserve, from: buyer, data: { days: 3 } }
      - { send: pay, from: buyer }
      - { send: hand-over, from: seller }
      - { send: returned, from: seller }
      - { send: claim, from: seller, data: { damage: 6000 } }
      - { send: dispute-claim, from: buyer }
      - { send: overturn }
      - expect: { status: incident, state: settled, incident: failed, money: { authorized: 0, captured: 11400, refunded: 11400, paidOut: 0, fees: 0, balance: 0 } }
