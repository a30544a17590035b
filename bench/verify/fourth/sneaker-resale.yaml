processId: sneaker-resale
itemId: high-tops
itemName: High-tops, size 43
initialState: listed
initialStateData: { price: 31000, currency: USD, floor: 20000, checkFee: 1200, rounds: 0 }
states:
  - name: listed
    on:
      - { event: buy-now, by: [buyer], goToState: holding }
      - event: bid
        by: [buyer]
        accepts: { bid: money }
        if: event.bid >= data.floor && data.rounds < 3
        actions: [{ use: set, with: { rounds: '${ data.rounds + 1 }' } }]
        goToState: bid-open
      - { after: P30D, goToState: unsold }
  - name: bid-open
    on:
      - { event: take, by: [seller], actions: [{ use: set, with: { price: '${ data.bid }' } }], goToState: holding }
      - { event: counter, by: [seller], accepts: { price: { type: money, min: 1 } }, goToState: listed }
      - { after: P1D, goToState: listed }
  - name: holding
    actions: [{ use: authorizePayment, with: { amount: '${ data.price + data.checkFee }' }, onError: card-needed }]
    transition: { elseState: to-warehouse }
  - name: card-needed
    on:
      - { event: use-card, by: [buyer], accepts: { paymentMethod: string }, goToState: holding }
      - { after: PT12H, goToState: unsold }
  - name: to-warehouse
    on:
      - { event: scanned, goToState: checking }
      - { event: back-out, by: [seller], goToState: unsold }
      - { after: P4D, goToState: unsold }
  - name: checking
    on:
      - { event: genuine, by: [checker], actions: [capturePayment], goToState: to-buyer }
      - { event: fake, by: [checker], goToState: unsold }
      - { after: P2D, goToState: unsold }
  - name: to-buyer
    on:
      - { event: signed-for, goToState: sold }
      - { event: lost, goToState: insured }
      - { after: P14D, goToState: sold }
  - name: sold
    actions:
      - { use: takeFee, with: { amount: '${ data.checkFee + percent(data.price, 9) }' } }
      - payOutSeller
  - name: insured
    actions:
      - { use: takeFee, with: { amount: '${ data.checkFee }' } }
      - payOutSeller
      - { use: refundBuyer, with: { fundedBy: platform } }
  - { name: unsold, outcome: cancelled }
