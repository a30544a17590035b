process: ./dog-walking.yaml
scenarios:
  - name: two weeks are walked and paid for
    start: { buyerId: buyer, parties: { seller: seller } }
    steps:
      - { send: request, from: buyer, data: { plan: 3 } }
      - { send: take-on, from: seller }
      - { send: walked, from: seller }
      - { send: walked, from: seller }
      - { send: walked, from: seller }
      - wait: P7D
      - { send: walked, from: seller }
      - { send: walked, from: seller }
      - { send: give-notice, from: buyer }
      - wait: P7D
      - expect: { status: completed, state: ended, money: { captured: 7500, paidOut: 6000, fees: 1500, balance: 0 } }

  - name: a holiday pauses the plan
    start: { buyerId: buyer, parties: { seller: seller } }
    steps:
      - { send: request, from: buyer, data: { plan: 3 } }
      - { send: take-on, from: seller }
      - { send: walked, from: seller }
      - { send: pause, from: buyer }
      - wait: P14D
      - { send: resume, from: buyer }
      - expect: { status: waiting, state: walking, money: { authorized: 4500, captured: 1500, paidOut: 1200, fees: 300, balance: 0 } }
