# Work that is billed afterwards, with a discount for paying early.
processId: post-paid
itemId: post-paid
itemName: Audit
initialState: working
initialStateData: { price: 200000, currency: EUR }
states:
  - name: working
    on:
      - { event: deliver, by: [seller], actions: [deliverItemToBuyer], goToState: billed }
      - { after: P60D, goToState: dropped }
  - name: billed
    on:
      - {
          event: pay,
          by: [buyer],
          actions: [{ use: chargeBuyer, with: { amount: '${ percent(data.price, 98) }' }, onError: billed }],
          goToState: paid,
        }
      - { after: P10D, goToState: due }
  - name: due
    on:
      - { event: pay, by: [buyer], actions: [{ use: chargeBuyer, onError: due }], goToState: paid }
      - { after: P30D, actions: [revokeItem], goToState: dropped }
  - { name: paid, actions: [payOutSeller] }
  - { name: dropped, outcome: cancelled }
