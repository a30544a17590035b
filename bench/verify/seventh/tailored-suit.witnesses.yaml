process: ./tailored-suit.yaml
scenarios:
  - name: "hold-expires: an answered question gives the tailor four fresh days"
    start: { parties: { seller: shop } }
    stock: { tweed: 20, flannel: 20 }
    steps:
      - { send: order, from: buyer, data: { cloth: tweed } }
      - { send: pay-deposit, from: buyer }
      - { send: ask, from: seller, data: { note: Which lining } }
      - wait: P3DT20H
      - { send: answer, from: buyer, data: { note: Blue } }
      - wait: P3DT20H
      - { send: take-job, from: seller }
      - expect: { state: lapsed, data: { lastError: { action: capturePayment, code: hold-expired, message: "the hold has expired: it lasts 7 days" } }, money: { captured: 0 } }
  - name: "money-stuck: a question that is never answered keeps the hold"
    start: { parties: { seller: shop } }
    stock: { tweed: 20, flannel: 20 }
    steps:
      - { send: order, from: buyer, data: { cloth: tweed } }
      - { send: pay-deposit, from: buyer }
      - { send: ask, from: seller, data: { note: Which lining } }
      - wait: P400D
      - expect: { status: waiting, state: question, money: { authorized: 38400 } }
  - name: "money-stuck: an alteration that is never finished keeps the deposit"
    start: { parties: { seller: shop } }
    stock: { tweed: 20, flannel: 20 }
    steps:
      - { send: order, from: buyer, data: { cloth: tweed } }
      - { send: pay-deposit, from: buyer }
      - { send: take-job, from: seller }
      - { send: call-to-fitting, from: seller }
      - { send: alter, from: buyer }
      - wait: P400D
      - expect: { status: waiting, state: altering, money: { balance: 38400 } }
  - name: "incident: an order that says nothing of a waistcoat cannot be priced"
    start: { parties: { seller: shop } }
    stock: { tweed: 20, flannel: 20 }
    steps:
      - { send: order, from: buyer, data: { cloth: tweed } }
      - expect: { status: incident, incident: expression, state: choosing }
  - name: "incident: a change to a cloth that has run out is not handled"
    start: { parties: { seller: shop } }
    stock: { tweed: 20, flannel: 0 }
    steps:
      - { send: order, from: buyer, data: { cloth: tweed } }
      - { send: change-cloth, from: buyer, data: { cloth: flannel } }
      - expect: { status: incident, incident: failed, state: deposit-due }
  - name: "promise: a fifth fitting is allowed"
    start: { parties: { seller: shop } }
    stock: { tweed: 20, flannel: 20 }
    steps:
      - { send: order, from: buyer, data: { cloth: tweed } }
      - { send: pay-deposit, from: buyer }
      - { send: take-job, from: seller }
      - { send: call-to-fitting, from: seller }
      - { send: alter, from: buyer }
      - { send: call-to-fitting, from: seller }
      - { send: alter, from: buyer }
      - { send: call-to-fitting, from: seller }
      - { send: alter, from: buyer }
      - { send: call-to-fitting, from: seller }
      - { send: alter, from: buyer }
      - { send: call-to-fitting, from: seller }
      - expect: { status: incident, incident: promise, state: fitting }
  - name: "promise: a late payer is not charged for the third fitting"
    start: { parties: { seller: shop } }
    stock: { tweed: 20, flannel: 20 }
    steps:
      - { send: order, from: buyer, data: { cloth: tweed } }
      - { send: pay-deposit, from: buyer }
      - { send: take-job, from: seller }
      - { send: call-to-fitting, from: seller }
      - { send: alter, from: buyer }
      - { send: call-to-fitting, from: seller }
      - { send: alter, from: buyer }
      - { send: call-to-fitting, from: seller }
      - { send: approve, from: buyer }
      - wait: P14D
      - { send: pay-late, from: buyer }
      - { send: hand-over, from: seller }
      - expect: { state: collected, incident: promise, money: { captured: 96000 } }
  - name: "incident: a card declined after the last reminder is not handled"
    start: { parties: { seller: shop } }
    stock: { tweed: 20, flannel: 20 }
    script: { chargeBuyer: [fail] }
    steps:
      - { send: order, from: buyer, data: { cloth: tweed } }
      - { send: pay-deposit, from: buyer }
      - { send: take-job, from: seller }
      - { send: call-to-fitting, from: seller }
      - { send: approve, from: buyer }
      - wait: P14D
      - { send: pay-late, from: buyer }
      - expect: { status: incident, incident: failed, state: overdue }
  - name: "money-left: a forfeited deposit goes to nobody"
    start: { parties: { seller: shop } }
    stock: { tweed: 20, flannel: 20 }
    steps:
      - { send: order, from: buyer, data: { cloth: tweed } }
      - { send: pay-deposit, from: buyer }
      - { send: take-job, from: seller }
      - { send: call-to-fitting, from: seller }
      - { send: approve, from: buyer }
      - wait: P44D
      - expect: { state: lapsed, incident: money-left, money: { balance: 38400 } }
  - name: "stock-stuck: a declined deposit leaves the cloth set aside for ever"
    start: { parties: { seller: shop } }
    stock: { tweed: 20, flannel: 20 }
    script: { authorizePayment: [fail] }
    steps:
      - { send: order, from: buyer, data: { cloth: tweed } }
      - { send: pay-deposit, from: buyer }
      - wait: P400D
      - expect: { status: waiting, state: choosing, stock: { tweed: 16 } }
  - name: "money-left: a suit that is paid for and never handed over is refunded only its deposit"
    start: { parties: { seller: shop } }
    stock: { tweed: 20, flannel: 20 }
    steps:
      - { send: order, from: buyer, data: { cloth: tweed } }
      - { send: pay-deposit, from: buyer }
      - { send: take-job, from: seller }
      - { send: call-to-fitting, from: seller }
      - { send: approve, from: buyer }
      - { send: pay-balance, from: buyer }
      - wait: P45D
      - expect: { state: refunded, incident: money-left, money: { balance: 57600 } }
  - name: "incident: the fourth fitting passes the limit on visits"
    start: { parties: { seller: shop } }
    stock: { tweed: 20, flannel: 20 }
    steps:
      - { send: order, from: buyer, data: { cloth: tweed } }
      - { send: pay-deposit, from: buyer }
      - { send: take-job, from: seller }
      - { send: call-to-fitting, from: seller }
      - { send: alter, from: buyer }
      - { send: call-to-fitting, from: seller }
      - { send: alter, from: buyer }
      - { send: call-to-fitting, from: seller }
      - { send: alter, from: buyer }
      - { send: call-to-fitting, from: seller }
      - expect: { status: incident, incident: loop }
