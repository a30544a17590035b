processId: parking-permit
itemId: bay
itemName: Parking bay
initialState: applying
initialStateData: { price: 6000, currency: GBP, quarters: 0, loyalty: [0, 0, 5, 10] }
states:
  - name: applying
    on:
      - event: apply
        by: [buyer]
        accepts: { plate: string }
        actions: [{ use: reserveStock, onError: full }]
        goToState: vetting
  - name: vetting
    on:
      - { event: vetted, by: [warden], goToState: billing }
      - { after: P5D, goToState: full }
  - name: billing
    actions:
      - { use: set, with: { off: '${ data.quarters < 4 ? data.loyalty[data.quarters] : 10 }' } }
      - { use: chargeBuyer, with: { amount: '${ data.price - percent(data.price, data.off) }' }, onError: arrears }
      - { use: set, with: { quarters: '${ data.quarters + 1 }' } }
    transition: { elseState: valid }
  - name: valid
    actions: [deliverItemToBuyer]
    on:
      - { event: new-car, by: [buyer], accepts: { plate: string } }
      - { event: hand-in, by: [buyer], goToState: given-up }
      - { after: P3M, goToState: billing }
  - name: arrears
    on:
      - { event: pay, by: [buyer], goToState: billing }
      - { after: P10D, goToState: withdrawn }
  - { name: given-up, actions: [revokeItem, releaseStock] }
  - { name: withdrawn, actions: [revokeItem, releaseStock], outcome: failed }
  - { name: full, outcome: cancelled }
