process: ./locksmith.yaml
scenarios:
  - name: a door is opened and the customer tips
    start: { buyerId: ada, parties: { seller: keys } }
    steps:
      - { send: call, from: buyer, data: { address: 1 High St } }
      - { send: set-off, from: seller }
      - { send: arrive, from: seller }
      - { send: finish, from: seller }
      - { send: thank, from: buyer, data: { tip: 500 } }
      - expect: { state: paid, money: { captured: 9500, fees: 1800, paidOut: 7700 } }

  - name: a new lock is fitted
    start: { buyerId: ada, parties: { seller: keys } }
    steps:
      - { send: call, from: buyer, data: { address: 1 High St } }
      - { send: set-off, from: seller }
      - { send: arrive, from: seller }
      - { send: quote-parts, from: seller, data: { partsCost: 6500 } }
      - { send: agree, from: buyer }
      - { send: finish, from: seller }
      - wait: P3D
      - expect: { state: paid, money: { captured: 15500, paidOut: 13700 } }
