process: ./heating-oil.yaml
scenarios:
  - name: the tank takes a little less than was ordered
    start: { buyerId: ada, parties: { seller: depot } }
    stock: { kerosene: 20000 }
    steps:
      - { send: order, from: buyer, data: { litres: 1000, express: false } }
      - { send: pay, from: buyer }
      - wait: P2D
      - { send: pumped, from: seller, data: { metered: 940 } }
      - { send: confirm, from: buyer }
      - expect: { state: settled, money: { captured: 67680, balance: 0 }, stock: { kerosene: 19060 } }

  - name: an order is cancelled before the tanker comes
    start: { buyerId: ada, parties: { seller: depot } }
    stock: { kerosene: 20000 }
    steps:
      - { send: order, from: buyer, data: { litres: 1000, express: false } }
      - { send: pay, from: buyer }
      - { send: cancel, from: buyer }
      - expect: { state: cancelled, money: { authorized: 0, captured: 0 } }
