process: ./saplings.yaml
scenarios:
  - name: a hedge is delivered and takes
    start: { buyerId: ada, parties: { seller: nursery } }
    stock: { hawthorn: 2000 }
    steps:
      - { send: order, from: buyer, data: { plants: 50, guards: true } }
      - { send: pay, from: buyer }
      - { send: send-out, from: seller }
      - { send: arrived, from: buyer }
      - wait: P9M
      - expect: { state: established, money: { captured: 15150, fees: 1200, balance: 0 }, stock: { hawthorn: 1950 } }

  - name: a few plants fail
    start: { buyerId: ada, parties: { seller: nursery } }
    stock: { hawthorn: 2000 }
    steps:
      - { send: order, from: buyer, data: { plants: 50, guards: true } }
      - { send: pay, from: buyer }
      - { send: send-out, from: seller }
      - { send: arrived, from: buyer }
      - wait: P5M
      - { send: claim, from: buyer, data: { dead: 4 } }
      - { send: allow, from: seller }
      - expect: { state: growing, money: { refunded: 960 } }
