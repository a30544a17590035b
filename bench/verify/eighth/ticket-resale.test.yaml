process: ./ticket-resale.yaml
scenarios:
  - name: the seller is paid two days after the show
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { ticket: 1 }
    steps:
      - { send: list, from: seller, data: { price: 8000, showAt: 2030-01-20T19:00:00Z } }
      - { send: grab, from: buyer }
      - { send: pay, from: buyer }
      - { send: sent, from: seller }
      - { send: got-it, from: buyer }
      - wait: P22D
      - expect: { status: completed, state: released, money: { captured: 8000, paidOut: 7200, fees: 800, balance: 0 } }

  - name: a wrong seat is settled between the two
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { ticket: 1 }
    steps:
      - { send: list, from: seller, data: { price: 8000, showAt: 2030-01-20T19:00:00Z } }
      - { send: grab, from: buyer }
      - { send: pay, from: buyer }
      - { send: sent, from: seller }
      - { send: got-it, from: buyer }
      - wait: P20D
      - { send: dispute, from: buyer, data: { reason: wrong-seat } }
      - { send: propose, from: buyer, data: { giveBack: 2000 } }
      - { send: agree, from: seller }
      - expect: { status: completed, state: released, money: { captured: 8000, refunded: 2000, paidOut: 5400, fees: 600, balance: 0 } }
