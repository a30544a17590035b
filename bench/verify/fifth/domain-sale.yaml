processId: domain-sale
itemId: domain
itemName: A domain name
initialState: listed
roles: [buyer, seller, broker]
initialStateData: { price: 400000, currency: USD, brokerPercent: 10 }
states:
  - name: listed
    on:
      - { event: offer, by: [buyer], accepts: { offer: { type: money, min: 10000 } }, goToState: offered }
      - { event: buy, by: [buyer], goToState: funding }
      - { after: P60D, goToState: no-sale }
  - name: offered
    on:
      - { event: accept, by: [seller], actions: [{ use: set, with: { price: '${ data.offer }' } }], goToState: funding }
      - { event: counter, by: [seller], accepts: { ask: { type: money, min: 10000 } }, goToState: countered }
      - { after: P5D, goToState: listed }
  - name: countered
    on:
      - { event: accept, by: [buyer], actions: [{ use: set, with: { price: '${ data.ask }' } }], goToState: funding }
      - { after: P5D, goToState: no-sale }
  - name: funding
    actions: [{ use: chargeBuyer, onError: unfunded }]
    transition: { elseState: handing-over }
  - name: unfunded
    on:
      - { event: try-again, by: [buyer], goToState: funding }
      - { after: P3D, goToState: no-sale }
  - name: handing-over
    on:
      - { event: push, by: [seller], accepts: { authCode: string }, goToState: inspecting }
      - { after: P10D, goToState: refunded }
  - name: inspecting
    actions: [{ use: notify, with: { to: buyer, topic: code, data: { code: '${ data.authCode }' } } }]
    on:
      - { event: approve, by: [buyer], goToState: sold }
      - { event: object, by: [buyer], goToState: disputed }
      - { after: P3D, goToState: sold }
  - name: disputed
    on:
      - { event: for-buyer, goToState: refunded }
      - { event: for-seller, goToState: sold }
  - name: sold
    actions:
      - { use: payOutSeller, with: { to: broker, amount: '${ percent(data.price, data.brokerPercent) }' } }
      - payOutSeller
  - { name: refunded, actions: [refundBuyer], outcome: cancelled }
  - { name: no-sale, outcome: cancelled }
