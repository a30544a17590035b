process: ./festival-locker.yaml
scenarios:
  - name: "a locker is used for two days and handed back whole"
    start: { parties: { seller: vendor } }
    stock: { locker-small: 5, locker-large: 2 }
    steps:
      - { send: choose, from: buyer, data: { size: small, days: 2 } }
      - { send: pay, from: buyer }
      - { send: check-in, from: seller }
      - wait: PT40H
      - { send: hand-back, from: buyer }
      - { send: all-fine, from: seller }
      - expect: { status: completed, state: closed, incident: null, money: { authorized: 0, captured: 1800, refunded: 0, paidOut: 1440, balance: 0 } }

  - name: "one more day is bought"
    start: { parties: { seller: vendor } }
    stock: { locker-small: 5, locker-large: 2 }
    steps:
      - { send: choose, from: buyer, data: { size: small, days: 1 } }
      - { send: pay, from: buyer }
      - { send: check-in, from: seller }
      - { send: extend, from: buyer }
      - wait: PT40H
      - { send: hand-back, from: buyer }
      - { send: all-fine, from: seller }
      - expect: { status: completed, state: closed, incident: null, money: { authorized: 0, captured: 1800, refunded: 0, paidOut: 1440, balance: 0 } }
