process: ./lift-care.yaml
scenarios:
  - name: a quarter is served and the next is billed
    start: { buyerId: block, parties: { seller: firm } }
    steps:
      - { send: propose, from: seller, data: { lifts: 2 } }
      - { send: sign, from: buyer }
      - { send: serviced, from: seller }
      - wait: P93D
      - expect: { state: visit-due, data: { quarter: 2 }, money: { captured: 180000, paidOut: 82800 } }

  - name: an outage is credited and the building gives notice
    start: { buyerId: block, parties: { seller: firm } }
    steps:
      - { send: propose, from: seller, data: { lifts: 2 } }
      - { send: sign, from: buyer }
      - { send: serviced, from: seller }
      - { send: outage, from: platform }
      - { send: give-notice, from: buyer }
      - wait: P3M
      - expect: { state: expired, money: { refunded: 4500, balance: 0 } }
