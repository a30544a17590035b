processId: veg-box
itemId: box
itemName: Weekly vegetable box
initialState: signing-up
initialStateData: { currency: EUR, sizes: { small: 1400, large: 2200 }, skips: 0 }
states:
  - name: signing-up
    on:
      - { event: subscribe, by: [buyer], accepts: { size: [small, large] }, goToState: billing }
      - { after: P2D, goToState: stopped }
  - name: billing
    actions:
      - { use: reserveStock, onError: resting }
      - { use: chargeBuyer, with: { amount: '${ data.sizes[data.size] }' }, onError: card-failed }
    transition: { elseState: packing }
  - name: packing
    on:
      - { event: dropped-off, by: [seller], actions: [commitStock], goToState: checking }
      - { after: P3D, actions: [releaseStock, refundBuyer], goToState: resting }
  - name: checking
    on:
      - event: bruised
        accepts: { share: integer }
        if: event.share > 0 && event.share <= 100
        actions: [{ use: refundBuyer, with: { amount: '${ percent(money.balance, data.share) }' } }]
        goToState: paying-farm
      - { after: P1D, goToState: paying-farm }
  - name: paying-farm
    actions: [{ use: takeFee, with: { amount: '${ percent(money.balance, 15) }' } }, payOutSeller]
    transition: { elseState: resting }
  - name: resting
    on:
      - { event: resize, by: [buyer], accepts: { size: [small, large] } }
      - { event: stop, by: [buyer], goToState: stopped }
      - { after: P6D, goToState: billing }
  - name: card-failed
    maxVisits: 3
    on:
      - { after: P1D, if: "visits['card-failed'] < 3", goToState: billing }
      - { after: P2D, goToState: stopped }
  - { name: stopped, outcome: cancelled }
