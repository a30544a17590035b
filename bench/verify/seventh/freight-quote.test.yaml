process: ./freight-quote.yaml
scenarios:
  - name: "a load is delivered as quoted"
    start: { parties: { seller: shop } }
    steps:
      - { send: request-quote, from: buyer, data: { pallets: 4 } }
      - { send: quote, from: seller, data: { price: 20000 } }
      - { send: book, from: buyer, data: { collectAt: '2030-01-03T08:00:00Z' } }
      - { send: collect, from: seller }
      - { send: prove-delivery, from: seller, data: { document: note-1 } }
      - { send: accept-proof, from: buyer }
      - wait: P5D
      - expect: { status: completed, money: { captured: 20000, paidOut: 18200, balance: 0 } }

  - name: "waiting time is approved and paid"
    start: { parties: { seller: shop } }
    steps:
      - { send: request-quote, from: buyer, data: { pallets: 4 } }
      - { send: quote, from: seller, data: { price: 20000 } }
      - { send: book, from: buyer, data: { collectAt: '2030-01-03T08:00:00Z' } }
      - { send: collect, from: seller }
      - { send: add-surcharge, from: seller, data: { surcharge: 3000, reason: waiting-time } }
      - { send: approve-surcharge, from: buyer }
      - { send: prove-delivery, from: seller, data: { document: note-1 } }
      - { send: accept-proof, from: buyer }
      - wait: P5D
      - expect: { status: completed, money: { captured: 23000, balance: 0 } }
