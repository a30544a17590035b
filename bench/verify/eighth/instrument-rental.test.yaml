process: ./instrument-rental.yaml
scenarios:
  - name: a cello is rented, kept longer and returned whole
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { cello: 1 }
    steps:
      - { send: reserve, from: buyer, data: { days: 3 } }
      - { send: pay, from: buyer }
      - { send: hand-over, from: seller }
      - wait: P2D
      - { send: extend, from: buyer, data: { more: 5 } }
      - wait: P5D
      - { send: returned, from: seller }
      - { send: all-well, from: seller }
      - expect: { status: completed, state: settled, money: { captured: 14400, paidOut: 11520, fees: 2880, balance: 0 } }

  - name: a repair is paid from the deposit
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { cello: 1 }
    steps:
      - { send: reserve, from: buyer, data: { days: 3 } }
      - { send: pay, from: buyer }
      - { send: hand-over, from: seller }
      - wait: P2D
      - { send: returned, from: seller }
      - { send: claim, from: seller, data: { damage: 6000 } }
      - { send: accept-claim, from: buyer }
      - expect: { status: completed, state: settled, money: { captured: 11400, paidOut: 10320, fees: 1080, balance: 0 } }
