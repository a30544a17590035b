process: ./furniture-restoration.yaml
scenarios:
  - name: "a quote is accepted, and the chair goes home"
    start: { parties: { seller: vendor } }
    steps:
      - { send: quote, from: seller, data: { price: 40000 } }
      - { send: accept, from: buyer }
      - { send: pay-advance, from: buyer }
      - { send: finish, from: seller }
      - { send: approve, from: buyer }
      - { send: hand-over, from: seller }
      - expect: { status: completed, state: settled, incident: null, money: { authorized: 0, captured: 40000, refunded: 0, paidOut: 36800, balance: 0 } }

  - name: "the workshop takes a counter-offer"
    start: { parties: { seller: vendor } }
    steps:
      - { send: quote, from: seller, data: { price: 40000 } }
      - { send: counter, from: buyer, data: { offer: 35000 } }
      - { send: take-offer, from: seller }
      - { send: pay-advance, from: buyer }
      - { send: finish, from: seller }
      - { send: approve, from: buyer }
      - { send: hand-over, from: seller }
      - expect: { status: completed, state: settled, incident: null, money: { authorized: 0, captured: 35000, refunded: 0, paidOut: 32200, balance: 0 } }
