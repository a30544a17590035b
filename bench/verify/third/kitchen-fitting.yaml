processId: kitchen-fitting
itemId: kitchen
itemName: Fitted kitchen
initialState: surveying
initialStateData: { currency: GBP, upFront: 30 }
states:
  - name: surveying
    on:
      - { event: quote, by: [seller], accepts: { price: { type: money, min: 50000 } }, goToState: quoted }
      - { after: P21D, goToState: dropped }
  - name: quoted
    on:
      - event: go-ahead
        by: [buyer]
        actions: [{ use: chargeBuyer, with: { amount: '${ percent(data.price, data.upFront) }' }, onError: quoted }]
        goToState: ordered
      - { event: haggle, by: [buyer], accepts: { wish: { type: money, min: 1 } }, goToState: haggling }
      - { after: P30D, goToState: dropped }
  - name: haggling
    on:
      - { event: meet, by: [seller], actions: [{ use: set, with: { price: '${ data.wish }' } }], goToState: quoted }
      - { after: P3D, goToState: quoted }
  - name: ordered
    on:
      - { event: fitted, by: [seller], goToState: inspecting }
      - { event: back-out, by: [buyer], if: "now < later(entered.ordered, 'P14D')", goToState: refunded }
      - { after: P90D, goToState: refunded }
  - name: inspecting
    on:
      - { event: snag, by: [buyer], accepts: { what: string }, if: visits.inspecting < 3, goToState: fixing }
      - { event: happy, by: [buyer], goToState: billing }
      - { after: P7D, goToState: billing }
  - name: fixing
    actions: [{ use: notify, with: { to: seller, topic: snag, data: { what: '${ data.what }' } } }]
    on:
      - { event: fixed, by: [seller], goToState: inspecting }
      - { after: P21D, goToState: refunded }
  - name: billing
    actions: [{ use: chargeBuyer, with: { amount: '${ data.price - money.captured }' }, onError: owing }]
    transition: { elseState: finished }
  - name: owing
    on:
      - { event: new-card, by: [buyer], accepts: { paymentMethod: string }, goToState: billing }
      - { after: P30D, goToState: debt }
  - name: finished
    actions: [{ use: takeFee, with: { amount: '${ percent(money.balance, 6) }' } }, payOutSeller]
  - { name: debt, actions: [payOutSeller], outcome: failed }
  - { name: refunded, actions: [refundBuyer], outcome: cancelled }
  - { name: dropped, outcome: cancelled }
