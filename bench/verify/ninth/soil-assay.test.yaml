process: ./soil-assay.yaml
scenarios:
  - name: five samples are tested
    start: { buyerId: farm, parties: { seller: lab, courier: van } }
    steps:
      - { send: choose, from: buyer, data: { samples: 5, voucher: SPRING } }
      - { send: pay, from: buyer }
      - { send: collected, from: courier }
      - { send: received, from: seller }
      - { send: results, from: seller }
      - wait: P7D
      - expect: { state: done, money: { captured: 13800, fees: 1680, balance: 0 } }

  - name: an order is cancelled before the courier comes
    start: { buyerId: farm, parties: { seller: lab, courier: van } }
    steps:
      - { send: choose, from: buyer, data: { samples: 5, voucher: SPRING } }
      - { send: pay, from: buyer }
      - { send: cancel, from: buyer }
      - expect: { state: refunded, money: { refunded: 13800 } }
