process: ./freight-quote.yaml
scenarios:
  - name: "incident: a new date asks for a second hold beside the first"
    start: { parties: { seller: shop } }
    steps:
      - { send: request-quote, from: buyer, data: { pallets: 4 } }
      - { send: quote, from: seller, data: { price: 20000 } }
      - { send: book, from: buyer, data: { collectAt: '2030-01-03T08:00:00Z' } }
      - { send: rebook, from: buyer, data: { collectAt: '2030-01-02T08:00:00Z' } }
      - expect: { state: quoted, data: { lastError: { action: authorizePayment, code: money, message: "an authorization is already open: capture or void it first" } } }
  - name: "hold-expires: a collection put off again and again keeps its first hold"
    start: { parties: { seller: shop } }
    steps:
      - { send: request-quote, from: buyer, data: { pallets: 4 } }
      - { send: quote, from: seller, data: { price: 20000 } }
      - { send: book, from: buyer, data: { collectAt: '2030-01-03T08:00:00Z' } }
      - wait: P3D
      - { send: rebook, from: buyer, data: { collectAt: '2030-01-06T08:00:00Z' } }
      - wait: P3D
      - { send: rebook, from: buyer, data: { collectAt: '2030-01-09T08:00:00Z' } }
      - wait: P2D
      - { send: collect, from: seller }
      - expect: { state: lapsed, data: { lastError: { action: capturePayment, code: hold-expired, message: "the hold has expired: it lasts 7 days" } } }
  - name: "party-sets-amount: a surcharge that the shipper ignores is charged and paid to the carrier"
    start: { parties: { seller: shop } }
    steps:
      - { send: request-quote, from: buyer, data: { pallets: 4 } }
      - { send: quote, from: seller, data: { price: 20000 } }
      - { send: book, from: buyer, data: { collectAt: '2030-01-03T08:00:00Z' } }
      - { send: collect, from: seller }
      - { send: add-surcharge, from: seller, data: { surcharge: 40000, reason: waiting-time } }
      - wait: P2D
      - { send: prove-delivery, from: seller, data: { document: note-1 } }
      - wait: P8D
      - expect: { status: completed, money: { paidOut: 54600 } }
  - name: "money-stuck: a declined surcharge stops the load for ever"
    start: { parties: { seller: shop } }
    script: { chargeBuyer: [fail] }
    steps:
      - { send: request-quote, from: buyer, data: { pallets: 4 } }
      - { send: quote, from: seller, data: { price: 20000 } }
      - { send: book, from: buyer, data: { collectAt: '2030-01-03T08:00:00Z' } }
      - { send: collect, from: seller }
      - { send: add-surcharge, from: seller, data: { surcharge: 3000, reason: waiting-time } }
      - { send: approve-surcharge, from: buyer }
      - wait: P400D
      - expect: { status: waiting, state: surcharge-unpaid, money: { balance: 20000 } }
  - name: "money-stuck: a queried proof that is never replaced keeps the payment"
    start: { parties: { seller: shop } }
    steps:
      - { send: request-quote, from: buyer, data: { pallets: 4 } }
      - { send: quote, from: seller, data: { price: 20000 } }
      - { send: book, from: buyer, data: { collectAt: '2030-01-03T08:00:00Z' } }
      - { send: collect, from: seller }
      - { send: prove-delivery, from: seller, data: { document: note-1 } }
      - { send: query-proof, from: buyer }
      - wait: P400D
      - expect: { status: waiting, state: proof-queried, money: { balance: 20000 } }
  - name: "money-left: a lost load is refunded without its surcharges"
    start: { parties: { seller: shop } }
    steps:
      - { send: request-quote, from: buyer, data: { pallets: 4 } }
      - { send: quote, from: seller, data: { price: 20000 } }
      - { send: book, from: buyer, data: { collectAt: '2030-01-03T08:00:00Z' } }
      - { send: collect, from: seller }
      - { send: add-surcharge, from: seller, data: { surcharge: 3000, reason: waiting-time } }
      - { send: approve-surcharge, from: buyer }
      - wait: P20D
      - expect: { state: lost, incident: money-left, money: { balance: 3000 } }
  - name: "incident: the fee on all the charges is more than a large claim leaves"
    start: { parties: { seller: shop } }
    steps:
      - { send: request-quote, from: buyer, data: { pallets: 4 } }
      - { send: quote, from: seller, data: { price: 20000 } }
      - { send: book, from: buyer, data: { collectAt: '2030-01-03T08:00:00Z' } }
      - { send: collect, from: seller }
      - { send: prove-delivery, from: seller, data: { document: note-1 } }
      - { send: accept-proof, from: buyer }
      - { send: claim-damage, from: buyer, data: { damage: 19000 } }
      - { send: admit-damage, from: seller }
      - expect: { status: incident, incident: failed, state: settled }
  - name: "incident: a proof with no signature cannot be announced"
    start: { parties: { seller: shop } }
    steps:
      - { send: request-quote, from: buyer, data: { pallets: 4 } }
      - { send: quote, from: seller, data: { price: 20000 } }
      - { send: book, from: buyer, data: { collectAt: '2030-01-03T08:00:00Z' } }
      - { send: collect, from: seller }
      - { send: prove-delivery, from: seller, data: { document: note-1 } }
      - expect: { status: incident, incident: expression, state: proof-offered }
  - name: "unpaid-delivery: a claim for all of the charges is admitted"
    start: { parties: { seller: shop } }
    steps:
      - { send: request-quote, from: buyer, data: { pallets: 4 } }
      - { send: quote, from: seller, data: { price: 20000 } }
      - { send: book, from: buyer, data: { collectAt: '2030-01-03T08:00:00Z' } }
      - { send: collect, from: seller }
      - { send: prove-delivery, from: seller, data: { document: note-1 } }
      - { send: accept-proof, from: buyer }
      - { send: claim-damage, from: buyer, data: { damage: 20000 } }
      - { send: admit-damage, from: seller }
      - expect: { status: completed, data: { itemDeliveryStatus: delivered }, money: { captured: 20000, refunded: 20000 } }
  - name: "incident: a surcharge that was never paid raises the limit of a claim"
    start: { parties: { seller: shop } }
    script: { chargeBuyer: [fail] }
    steps:
      - { send: request-quote, from: buyer, data: { pallets: 4 } }
      - { send: quote, from: seller, data: { price: 20000 } }
      - { send: book, from: buyer, data: { collectAt: '2030-01-03T08:00:00Z' } }
      - { send: collect, from: seller }
      - { send: add-surcharge, from: seller, data: { surcharge: 10000, reason: waiting-time } }
      - { send: approve-surcharge, from: buyer }
      - wait: P4D
      - { send: prove-delivery, from: seller, data: { document: note-1 } }
      - { send: accept-proof, from: buyer }
      - { send: claim-damage, from: buyer, data: { damage: 28000 } }
      - { send: admit-damage, from: seller }
      - expect: { status: incident, incident: failed, state: damage-claimed }
  - name: "incident: a fourth surcharge passes the limit on visits"
    start: { parties: { seller: shop } }
    steps:
      - { send: request-quote, from: buyer, data: { pallets: 4 } }
      - { send: quote, from: seller, data: { price: 20000 } }
      - { send: book, from: buyer, data: { collectAt: '2030-01-03T08:00:00Z' } }
      - { send: collect, from: seller }
      - { send: add-surcharge, from: seller, data: { surcharge: 1000, reason: waiting-time } }
      - { send: approve-surcharge, from: buyer }
      - { send: add-surcharge, from: seller, data: { surcharge: 1000, reason: waiting-time } }
      - { send: approve-surcharge, from: buyer }
      - { send: add-surcharge, from: seller, data: { surcharge: 1000, reason: waiting-time } }
      - { send: refuse-surcharge, from: buyer }
      - { send: add-surcharge, from: seller, data: { surcharge: 1000, reason: waiting-time } }
      - expect: { status: incident, incident: loop }
  - name: "unpaid-delivery: a load whose payment fails at collection is carried for nothing"
    start: { parties: { seller: shop } }
    script: { capturePayment: [fail] }
    steps:
      - { send: request-quote, from: buyer, data: { pallets: 4 } }
      - { send: quote, from: seller, data: { price: 20000 } }
      - { send: book, from: buyer, data: { collectAt: '2030-01-03T08:00:00Z' } }
      - { send: collect, from: seller }
      - { send: prove-delivery, from: seller, data: { document: note-1 } }
      - { send: accept-proof, from: buyer }
      - wait: P5D
      - expect: { status: completed, data: { itemDeliveryStatus: delivered }, money: { captured: 0 } }
