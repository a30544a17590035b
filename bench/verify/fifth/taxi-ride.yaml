processId: taxi-ride
itemId: ride
itemName: Airport ride
initialState: hailing
initialStateData: { currency: EUR, flagFall: 400, perKm: 180, ceiling: 15000, waitFee: 800 }
states:
  - name: hailing
    on:
      - event: hail
        by: [buyer]
        actions: [{ use: authorizePayment, with: { amount: '${ data.ceiling }' }, onError: hailing }]
        goToState: matching
  - name: matching
    on:
      - { event: on-my-way, by: [seller], goToState: fetching }
      - { after: PT10M, goToState: off }
  - name: fetching
    on:
      - { event: picked-up, by: [seller], goToState: riding }
      - { event: cancel, by: [buyer], goToState: stood-up }
      - { after: PT45M, goToState: off }
  - name: riding
    on:
      - event: metered
        accepts: { km: integer }
        if: event.km >= 0
        actions:
          [{ use: capturePayment, with: { amount: '${ min([data.ceiling, data.flagFall + data.perKm * data.km]) }' } }]
        goToState: rating
      - { after: PT6H, actions: [{ use: capturePayment, with: { amount: '${ data.flagFall }' } }], goToState: rating }
  - name: rating
    actions: [{ use: takeFee, with: { amount: '${ percent(money.balance, 20) }' } }, payOutSeller]
    on:
      - event: tip
        by: [buyer]
        accepts: { tip: { type: money, max: 5000 } }
        actions: [{ use: chargeBuyer, with: { amount: '${ data.tip }' }, onError: rating }, payOutSeller]
        goToState: over
      - { after: P1D, goToState: over }
  - name: stood-up
    actions: [{ use: capturePayment, with: { amount: '${ data.waitFee }' } }, payOutSeller]
    outcome: cancelled
  - name: over
  - { name: off, outcome: cancelled }
