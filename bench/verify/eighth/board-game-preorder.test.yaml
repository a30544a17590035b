process: ./board-game-preorder.yaml
scenarios:
  - name: two copies land, are paid for and arrive
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { harbour-lights: 20 }
    steps:
      - { send: pre-order, from: buyer, data: { copies: 2, region: home } }
      - { send: pay-deposit, from: buyer }
      - wait: P90D
      - { send: landed }
      - { send: ship, from: seller }
      - { send: arrived, from: buyer }
      - expect: { status: completed, state: closed, money: { captured: 12600, paidOut: 11640, fees: 960, balance: 0 } }

  - name: a backer stays through a delay
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { harbour-lights: 20 }
    steps:
      - { send: pre-order, from: buyer, data: { copies: 2, region: home } }
      - { send: pay-deposit, from: buyer }
      - { send: delay, from: seller }
      - { send: stay-or-go, from: buyer, data: { answer: stay } }
      - { send: landed }
      - { send: ship, from: seller }
      - wait: P40D
      - expect: { status: completed, state: closed, money: { captured: 12600, paidOut: 11640, fees: 960, balance: 0 } }
