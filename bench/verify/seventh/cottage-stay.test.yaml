process: ./cottage-stay.yaml
scenarios:
  - name: "a stay ends with no damage"
    start: { parties: { seller: shop } }
    stock: { harbour-cottage: 1 }
    steps:
      - { send: choose-dates, from: buyer, data: { arrival: '2030-02-01T15:00:00Z', nights: 3 } }
      - { send: pay, from: buyer }
      - { send: accept, from: seller }
      - wait: P34DT16H
      - { send: all-well, from: seller }
      - expect: { status: completed, money: { captured: 42000, paidOut: 35700, balance: 0 } }

  - name: "a guest adds a night"
    start: { parties: { seller: shop } }
    stock: { harbour-cottage: 1 }
    steps:
      - { send: choose-dates, from: buyer, data: { arrival: '2030-02-01T15:00:00Z', nights: 3 } }
      - { send: pay, from: buyer }
      - { send: accept, from: seller }
      - { send: change-dates, from: buyer, data: { arrival: '2030-02-08T15:00:00Z', nights: 4 } }
      - wait: P60D
      - expect: { status: completed, money: { captured: 56000, balance: 0 } }
