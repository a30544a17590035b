process: ./portrait-commission.yaml
scenarios:
  - name: a portrait is agreed, revised once and paid for
    start: { buyerId: buyer, parties: { seller: seller } }
    steps:
      - { send: make-offer, from: buyer, data: { offer: 24000 } }
      - { send: counter, from: seller, data: { offer: 28000 } }
      - { send: accept, from: buyer }
      - { send: show-sketch, from: seller }
      - { send: revise, from: buyer, data: { note: warmer light } }
      - { send: show-sketch, from: seller }
      - { send: approve, from: buyer }
      - { send: pay-balance, from: buyer }
      - { send: hand-over, from: seller }
      - wait: P7D
      - expect: { status: completed, state: settled, money: { captured: 28000, paidOut: 23800, fees: 4200, balance: 0 } }
