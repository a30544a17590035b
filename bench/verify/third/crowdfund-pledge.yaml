processId: crowdfund-pledge
itemId: board-game
itemName: Board game, first edition
initialState: choosing
initialStateData: { price: 4500, currency: USD, postage: { home: 600, abroad: 1900 }, extra: 0 }
states:
  - name: choosing
    on:
      - event: pledge
        by: [buyer]
        accepts: { region: [home, abroad], 'extra?': money }
        goToState: pledged
  - name: pledged
    on:
      - { event: funded, goToState: collecting }
      - { event: unpledge, by: [buyer], goToState: off }
      - { after: P45D, goToState: off }
  - name: collecting
    actions:
      - {
          use: chargeBuyer,
          with: { amount: '${ data.price + data.postage[data.region] + data.extra }' },
          onError: chasing,
        }
      - { use: payOutSeller, with: { amount: '${ percent(money.balance, 50) }' } }
    transition: { elseState: making }
  - name: chasing
    on:
      - { event: retry, by: [buyer], accepts: { 'paymentMethod?': string }, goToState: collecting }
      - { after: P7D, goToState: off }
  - name: making
    on:
      - { event: ship, by: [seller], accepts: { tracking: string }, goToState: travelling }
      - { event: abandon, by: [seller], goToState: failed }
      - { after: P1Y, goToState: failed }
  - name: travelling
    actions: [{ use: notify, with: { to: buyer, topic: shipped, data: { code: '${ data.tracking }' } } }]
    on:
      - { event: got-it, by: [buyer], goToState: fulfilled }
      - { event: lost, goToState: failed }
      - { after: P30D, goToState: fulfilled }
  - name: fulfilled
    actions: [{ use: takeFee, with: { amount: '${ percent(money.captured, 5) }' } }, payOutSeller]
  - { name: failed, actions: [{ use: refundBuyer, with: { fundedBy: seller } }], outcome: failed }
  - { name: off, outcome: cancelled }
