# A late fee that is tried once, on the way to the payout.
processId: late-fee
itemId: late-fee
itemName: Bicycle hire
initialState: offered
initialStateData: { price: 2500, currency: EUR }
states:
  - {
      name: offered,
      on: [{ event: hire, by: [buyer], actions: [{ use: chargeBuyer, onError: offered }], goToState: out }],
    }
  - name: out
    on:
      - { event: returned, by: [seller], goToState: settled }
      - {
          after: P1D,
          actions: [{ use: chargeBuyer, with: { amount: '${ percent(data.price, 50) }' }, onError: settled }],
          goToState: settled,
        }
  - { name: settled, actions: [payOutSeller] }
