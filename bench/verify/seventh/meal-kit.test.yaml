process: ./meal-kit.yaml
scenarios:
  - name: "two weeks are delivered and the customer leaves"
    start: { parties: { seller: shop } }
    stock: { meal-box: 50 }
    steps:
      - { send: subscribe, from: buyer, data: { boxes: 1 } }
      - { send: dispatch, from: seller }
      - wait: P2D
      - wait: P5D
      - { send: dispatch, from: seller }
      - wait: P2D
      - { send: cancel, from: buyer }
      - expect: { status: completed, money: { captured: 10800, balance: 0 } }

  - name: "a skipped week is not charged"
    start: { parties: { seller: shop } }
    stock: { meal-box: 50 }
    steps:
      - { send: subscribe, from: buyer, data: { boxes: 1 } }
      - { send: dispatch, from: seller }
      - wait: P2D
      - { send: skip, from: buyer }
      - wait: P5D
      - expect: { state: active, money: { captured: 5400 } }
