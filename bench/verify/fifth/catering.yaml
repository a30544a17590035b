processId: catering
itemId: buffet
itemName: Office buffet
initialState: planning
initialStateData: { currency: EUR, menus: { cold: 1400, hot: 2100 }, setUp: 4000 }
states:
  - name: planning
    on:
      - event: request
        by: [buyer]
        accepts: { menu: [cold, hot], heads: { type: integer, min: 8, max: 120 }, day: time, 'allergies?': string }
        if: event.day > later(now, 'P3D')
        actions:
          - { use: set, with: { bill: '${ data.menus[data.menu] * data.heads + data.setUp }' } }
          - { use: authorizePayment, with: { amount: '${ data.bill }' }, onError: planning }
        goToState: asked
  - name: asked
    on:
      - { event: take-on, by: [seller], actions: [capturePayment], goToState: agreed }
      - { event: turn-down, by: [seller], goToState: off }
      - { after: P2D, goToState: off }
  - name: agreed
    on:
      - event: fewer
        by: [buyer]
        if: data.heads >= 13 && now < later(data.day, '-P2D')
        actions:
          - { use: refundBuyer, with: { amount: '${ data.menus[data.menu] * 5 }' } }
          - { use: set, with: { heads: '${ data.heads - 5 }' } }
      - { event: cancel, by: [seller], goToState: refunded }
      - { at: '${ data.day }', goToState: serving }
  - name: serving
    actions:
      - use: notify
        with: { to: seller, topic: today, data: { avoid: "${ has(data.allergies) ? data.allergies : '' }" } }
    on:
      - { event: never-came, goToState: refunded }
      - { after: P2D, goToState: served }
  - name: served
    actions: [{ use: takeFee, with: { amount: '${ percent(money.balance, 10) }' } }, payOutSeller]
  - { name: refunded, actions: [refundBuyer], outcome: cancelled }
  - { name: off, outcome: cancelled }
