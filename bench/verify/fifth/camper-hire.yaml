processId: camper-hire
itemId: camper
itemName: Camper van
initialState: choosing
initialStateData: { price: 11000, currency: EUR, excess: 80000 }
states:
  - name: choosing
    on:
      - event: reserve
        by: [buyer]
        accepts: { from: time, nights: { type: integer, min: 2, max: 5 } }
        if: event.from > later(now, 'P8D')
        actions:
          - {
              use: set,
              with:
                {
                  until: "${ later(data.from, 'P' + string(data.nights) + 'D') }",
                  rent: '${ data.price * data.nights }',
                },
            }
          - { use: reserveStock, with: { from: '${ data.from }', until: '${ data.until }' }, onError: choosing }
          - { use: chargeBuyer, with: { amount: '${ percent(data.rent, 25) }' }, onError: choosing }
        goToState: reserved
  - name: reserved
    on:
      - { event: cancel, by: [buyer, seller], goToState: refunded }
      - { after: -P7D, since: '${ data.from }', goToState: balance-due }
  - name: balance-due
    actions: [{ use: chargeBuyer, with: { amount: '${ data.rent - money.captured }' }, onError: chasing }]
    transition: { elseState: ready }
  - name: chasing
    on:
      - { event: card, by: [buyer], accepts: { paymentMethod: string }, goToState: balance-due }
      - { after: -P3D, since: '${ data.from }', goToState: forfeited }
  - name: ready
    on:
      - event: keys
        by: [seller]
        if: now >= data.from
        actions: [{ use: authorizePayment, with: { as: excess, amount: '${ data.excess }' }, onError: ready }]
        goToState: away
      - { at: '${ data.until }', goToState: refunded }
  - name: away
    on:
      - event: damage
        accepts: { cost: money }
        if: event.cost <= data.excess
        actions: [{ use: capturePayment, with: { payment: excess, amount: '${ data.cost }' } }]
        goToState: home
      - { after: P1D, since: '${ data.until }', goToState: home }
  - { name: home, actions: [payOutSeller] }
  - { name: forfeited, actions: [payOutSeller], outcome: cancelled }
  - { name: refunded, actions: [refundBuyer], outcome: cancelled }
