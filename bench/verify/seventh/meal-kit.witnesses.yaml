process: ./meal-kit.yaml
scenarios:
  - name: "promise: a card is tried a fourth time"
    start: { parties: { seller: shop } }
    stock: { meal-box: 50 }
    script: { chargeBuyer: [ok, fail, fail, fail, fail] }
    steps:
      - { send: subscribe, from: buyer, data: { boxes: 1 } }
      - { send: dispatch, from: seller }
      - wait: P2D
      - wait: P8D
      - expect: { incident: promise, data: { failures: 4 } }
  - name: "promise: a fourth week in a row is skipped"
    start: { parties: { seller: shop } }
    stock: { meal-box: 50 }
    steps:
      - { send: subscribe, from: buyer, data: { boxes: 1 } }
      - { send: dispatch, from: seller }
      - wait: P2D
      - { send: skip, from: buyer }
      - wait: P5D
      - { send: skip, from: buyer }
      - wait: P5D
      - { send: skip, from: buyer }
      - wait: P5D
      - { send: skip, from: buyer }
      - wait: P5D
      - expect: { status: incident, incident: promise, state: active }
  - name: "promise: one skip goes on for every later week"
    start: { parties: { seller: shop } }
    stock: { meal-box: 50 }
    steps:
      - { send: subscribe, from: buyer, data: { boxes: 1 } }
      - { send: dispatch, from: seller }
      - wait: P2D
      - { send: skip, from: buyer }
      - wait: P20D
      - expect: { status: incident, incident: promise, state: active }
  - name: "incident: an old refund is made again from a smaller order"
    start: { parties: { seller: shop } }
    stock: { meal-box: 50 }
    steps:
      - { send: subscribe, from: buyer, data: { boxes: 2 } }
      - { send: dispatch, from: seller }
      - { send: report-missing, from: buyer, data: { missing: 7 } }
      - { send: agree, from: seller }
      - { send: change-plan, from: buyer, data: { boxes: 1 } }
      - wait: P5D
      - { send: dispatch, from: seller }
      - wait: P2D
      - expect: { status: incident, incident: failed, state: settling }
  - name: "unpaid-delivery: every meal of the only box is refunded"
    start: { parties: { seller: shop } }
    stock: { meal-box: 50 }
    steps:
      - { send: subscribe, from: buyer, data: { boxes: 1 } }
      - { send: dispatch, from: seller }
      - { send: report-missing, from: buyer, data: { missing: 6 } }
      - { send: agree, from: seller }
      - { send: cancel, from: buyer }
      - expect: { status: completed, data: { itemDeliveryStatus: delivered }, money: { captured: 5400, refunded: 5400 } }
  - name: "party-sets-amount: the customer agrees to their own complaint"
    start: { parties: { seller: shop } }
    stock: { meal-box: 50 }
    steps:
      - { send: subscribe, from: buyer, data: { boxes: 1 } }
      - { send: dispatch, from: seller }
      - { send: report-missing, from: buyer, data: { missing: 5 } }
      - { send: agree, from: buyer }
      - { send: cancel, from: buyer }
      - expect: { status: completed, money: { refunded: 4500 } }
  - name: "incident: a pause with no length cannot set its timer"
    start: { parties: { seller: shop } }
    stock: { meal-box: 50 }
    steps:
      - { send: subscribe, from: buyer, data: { boxes: 1 } }
      - { send: dispatch, from: seller }
      - wait: P2D
      - { send: pause, from: buyer }
      - expect: { status: incident, incident: expression, state: paused }
  - name: "unpaid-delivery: a new card sends the first box without a charge"
    start: { parties: { seller: shop } }
    stock: { meal-box: 50 }
    script: { chargeBuyer: [fail] }
    steps:
      - { send: subscribe, from: buyer, data: { boxes: 1 } }
      - { send: update-card, from: buyer, data: { paymentMethod: pm_other } }
      - { send: dispatch, from: seller }
      - wait: P2D
      - { send: cancel, from: buyer }
      - expect: { status: completed, data: { itemDeliveryStatus: delivered }, money: { captured: 0 } }
  - name: "money-left: a complaint that nobody answers is never settled"
    start: { parties: { seller: shop } }
    stock: { meal-box: 50 }
    steps:
      - { send: subscribe, from: buyer, data: { boxes: 1 } }
      - { send: dispatch, from: seller }
      - { send: report-missing, from: buyer, data: { missing: 1 } }
      - wait: PT36H
      - { send: cancel, from: buyer }
      - expect: { status: completed, money: { balance: 5400 } }
  - name: "incident: the third late payment of a whole subscription passes the limit on visits"
    start: { parties: { seller: shop } }
    stock: { meal-box: 50 }
    script: { chargeBuyer: [fail, ok, fail, ok, fail] }
    steps:
      - { send: subscribe, from: buyer, data: { boxes: 1 } }
      - wait: P1D
      - { send: dispatch, from: seller }
      - wait: P7D
      - wait: P1D
      - { send: dispatch, from: seller }
      - wait: P7D
      - expect: { status: incident, incident: loop }
  - name: "money-stuck: a box that is never packed keeps the payment"
    start: { parties: { seller: shop } }
    stock: { meal-box: 50 }
    steps:
      - { send: subscribe, from: buyer, data: { boxes: 1 } }
      - wait: P400D
      - expect: { status: waiting, state: packing, money: { captured: 5400, refunded: 0 } }
  - name: "money-left: a week that the kitchen missed is not refunded"
    start: { parties: { seller: shop } }
    stock: { meal-box: 50 }
    steps:
      - { send: subscribe, from: buyer, data: { boxes: 1 } }
      - wait: P3D
      - { send: pause, from: buyer, data: { weeks: 2 } }
      - { send: cancel, from: buyer }
      - expect: { status: completed, money: { balance: 5400 } }
