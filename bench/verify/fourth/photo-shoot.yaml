processId: photo-shoot
itemId: portraits
itemName: Portrait session
initialState: choosing
roles: [buyer, seller]
initialStateData: { price: 24000, currency: GBP, perExtra: 900, included: 10 }
states:
  - name: choosing
    on:
      - event: book
        by: [buyer]
        accepts: { slot: time }
        if: event.slot > later(now, 'P1D')
        actions:
          - {
              use: reserveStock,
              with: { from: '${ data.slot }', until: "${ later(data.slot, 'PT2H') }" },
              onError: choosing,
            }
          - { use: chargeBuyer, onError: choosing }
        goToState: booked
  - name: booked
    on:
      - { event: cancel, by: [buyer], if: "now < later(data.slot, '-P3D')", goToState: refunded }
      - { event: cancel, by: [buyer], goToState: late-cancelled }
      - { event: cancel, by: [seller], goToState: refunded }
      - { at: '${ data.slot }', goToState: editing }
  - name: editing
    on:
      - { event: upload, by: [seller], accepts: { gallery: string }, goToState: picking }
      - { after: P21D, goToState: refunded }
  - name: picking
    actions: [{ use: notify, with: { to: buyer, topic: gallery, data: { url: '${ data.gallery }' } } }]
    on:
      - event: pick
        by: [buyer]
        accepts: { photos: { type: integer, min: 1, max: 60 } }
        goToState: counting
      - { after: P30D, goToState: handed-over }
  - name: counting
    transition:
      cases: [{ if: data.photos > data.included, goToState: extras }]
      elseState: handed-over
  - name: extras
    actions:
      [{ use: chargeBuyer, with: { amount: '${ data.perExtra * (data.photos - data.included) }' }, onError: picking }]
    transition: { elseState: handed-over }
  - name: handed-over
    actions:
      - deliverItemToBuyer
      - { use: takeFee, with: { amount: '${ percent(money.balance, 12) }' } }
      - payOutSeller
  - name: late-cancelled
    actions: [{ use: refundBuyer, with: { amount: '${ percent(data.price, 60) }' } }, payOutSeller]
    outcome: cancelled
  - { name: refunded, actions: [refundBuyer], outcome: cancelled }
