process: ./studio-booking.yaml
scenarios:
  - name: "hold-expires: each answered question restarts the studio's four days"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { live-room: 1 }
    steps:
      - { send: pick, from: buyer, data: { startsAt: 2030-02-01T10:00:00Z, hours: 3 } }
      - { send: pay, from: buyer }
      - wait: P3D
      - { send: ask, from: seller }
      - wait: P1D
      - { send: answer, from: buyer }
      - wait: P3DT12H
      - { send: confirm, from: seller }
      - expect: { status: waiting, state: card-problem, incident: null, money: { authorized: 0, captured: 0, refunded: 0, paidOut: 0, fees: 0, balance: 0 }, data: { lastError: { action: capturePayment, code: hold-expired, message: 'the hold has expired: it lasts 7 days' } } }

  - name: "money-stuck: a question that is never answered keeps the hold"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { live-room: 1 }
    steps:
      - { send: pick, from: buyer, data: { startsAt: 2030-02-01T10:00:00Z, hours: 3 } }
      - { send: pay, from: buyer }
      - { send: ask, from: seller }
      - wait: P3Y
      - expect: { status: waiting, state: question, incident: null, money: { authorized: 18000, captured: 0, refunded: 0, paidOut: 0, fees: 0, balance: 0 } }

  - name: "stock-stuck: the slot stays taken after the capture is declined"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { live-room: 1 }
    script: { capturePayment: [ fail ] }
    steps:
      - { send: pick, from: buyer, data: { startsAt: 2030-02-01T10:00:00Z, hours: 3 } }
      - { send: pay, from: buyer }
      - { send: confirm, from: seller }
      - wait: P3Y
      - expect: { status: waiting, state: card-problem, incident: null, money: { authorized: 0, captured: 0, refunded: 0, paidOut: 0, fees: 0, balance: 0 }, ran: [ reserveStock, authorizePayment, voidPayment, notify ] }

  - name: "stock-stuck: going back keeps the slot"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { live-room: 1 }
    steps:
      - { send: pick, from: buyer, data: { startsAt: 2030-02-01T10:00:00Z, hours: 3 } }
      - { send: go-back, from: buyer }
      - wait: P3Y
      - expect: { status: waiting, state: choosing, incident: null, money: { authorized: 0, captured: 0, refunded: 0, paidOut: 0, fees: 0, balance: 0 }, ran: [ reserveStock ] }

  - name: "incident: a move to a slot that is taken"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { live-room: 1 }
    script: { reserveStock: [ ok, fail ] }
    steps:
      - { send: pick, from: buyer, data: { startsAt: 2030-02-01T10:00:00Z, hours: 3 } }
      - { send: pay, from: buyer }
      - { send: confirm, from: seller }
      - { send: move, from: buyer, data: { startsAt: 2030-02-08T10:00:00Z } }
      - expect: { status: incident, state: confirmed, incident: failed, money: { authorized: 0, captured: 18000, refunded: 0, paidOut: 0, fees: 0, balance: 18000 } }

  - name: "incident: a third move overruns the booking's visits"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { live-room: 1 }
    steps:
      - { send: pick, from: buyer, data: { startsAt: 2030-02-01T10:00:00Z, hours: 3 } }
      - { send: pay, from: buyer }
      - { send: confirm, from: seller }
      - { send: move, from: buyer, data: { startsAt: 2030-02-08T10:00:00Z } }
      - { send: move, from: buyer, data: { startsAt: 2030-02-15T10:00:00Z } }
      - { send: move, from: buyer, data: { startsAt: 2030-02-22T10:00:00Z } }
      - expect: { status: incident, state: confirmed, incident: loop, money: { authorized: 0, captured: 18000, refunded: 0, paidOut: 0, fees: 0, balance: 18000 } }

  - name: "hold-expires: a request for a distant date stays open until the day before"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { live-room: 1 }
    steps:
      - { send: pick, from: buyer, data: { startsAt: 2030-02-01T10:00:00Z, hours: 3 } }
      - { send: pay, from: buyer }
      - wait: P8D
      - { send: confirm, from: seller }
      - expect: { status: waiting, state: card-problem, incident: null, money: { authorized: 0, captured: 0, refunded: 0, paidOut: 0, fees: 0, balance: 0 }, data: { lastError: { action: capturePayment, code: hold-expired, message: 'the hold has expired: it lasts 7 days' } } }

  - name: "party-sets-amount: the studio charges the overtime that it logged and is paid for it"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { live-room: 1 }
    steps:
      - { send: pick, from: buyer, data: { startsAt: 2030-02-01T10:00:00Z, hours: 3 } }
      - { send: pay, from: buyer }
      - { send: confirm, from: seller }
      - wait: P31DT14H
      - { send: log-overtime, from: seller, data: { minutes: 240 } }
      - { send: pay-overtime, from: seller }
      - expect: { status: completed, state: settled, incident: null, money: { authorized: 0, captured: 42000, refunded: 0, paidOut: 36960, fees: 5040, balance: 0 } }

  - name: "money-left: the kept half of a late cancellation goes to nobody"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { live-room: 1 }
    steps:
      - { send: pick, from: buyer, data: { startsAt: 2030-02-01T10:00:00Z, hours: 3 } }
      - { send: pay, from: buyer }
      - { send: confirm, from: seller }
      - wait: P30D
      - { send: cancel, from: buyer }
      - expect: { status: cancelled, state: expired, incident: money-left, money: { authorized: 0, captured: 18000, refunded: 9000, paidOut: 0, fees: 0, balance: 9000 } }

  - name: "incident: overtime is logged with no minutes"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { live-room: 1 }
    steps:
      - { send: pick, from: buyer, data: { startsAt: 2030-02-01T10:00:00Z, hours: 3 } }
      - { send: pay, from: buyer }
      - { send: confirm, from: seller }
      - wait: P31DT14H
      - { send: log-overtime, from: seller }
      - { send: pay-overtime, from: buyer }
      - expect: { status: incident, state: overtime-due, incident: expression, money: { authorized: 0, captured: 18000, refunded: 0, paidOut: 0, fees: 0, balance: 18000 } }

  - name: "money-stuck: contested overtime holds up the whole booking's money"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { live-room: 1 }
    steps:
      - { send: pick, from: buyer, data: { startsAt: 2030-02-01T10:00:00Z, hours: 3 } }
      - { send: pay, from: buyer }
      - { send: confirm, from: seller }
      - wait: P31DT14H
      - { send: log-overtime, from: seller, data: { minutes: 60 } }
      - { send: contest, from: buyer, data: { minutes: 20 } }
      - wait: P3Y
      - expect: { status: waiting, state: contested, incident: null, money: { authorized: 0, captured: 18000, refunded: 0, paidOut: 0, fees: 0, balance: 18000 } }

  - name: "incident: the second card is declined too"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { live-room: 1 }
    script: { capturePayment: [ fail ], chargeBuyer: [ fail ] }
    steps:
      - { send: pick, from: buyer, data: { startsAt: 2030-02-01T10:00:00Z, hours: 3 } }
      - { send: pay, from: buyer }
      - { send: confirm, from: seller }
      - { send: pay, from: buyer }
      - expect: { status: incident, state: card-problem, incident: failed, money: { authorized: 0, captured: 0, refunded: 0, paidOut: 0, fees: 0, balance: 0 } }
