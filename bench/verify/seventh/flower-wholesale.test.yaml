process: ./flower-wholesale.yaml
scenarios:
  - name: "an order arrives whole"
    start: { parties: { seller: shop } }
    stock: { roses: 100, tulips: 100 }
    steps:
      - { send: order, from: buyer, data: { roses: 5, tulips: 2 } }
      - { send: pay, from: buyer }
      - { send: confirm, from: seller }
      - { send: dispatch, from: seller }
      - { send: sign, from: buyer }
      - wait: P8D
      - expect: { status: completed, money: { captured: 33136, balance: 0 } }

  - name: "the florist takes one box fewer"
    start: { parties: { seller: shop } }
    stock: { roses: 100, tulips: 100 }
    steps:
      - { send: order, from: buyer, data: { roses: 5, tulips: 2 } }
      - { send: pay, from: buyer }
      - { send: confirm, from: seller }
      - { send: declare-short, from: seller, data: { short: 1 } }
      - { send: take-fewer, from: buyer }
      - { send: dispatch, from: seller }
      - { send: sign, from: buyer }
      - wait: P8D
      - expect: { status: completed, money: { refunded: 5232, balance: 0 } }
