# A shop of its own that books a handling fee apart from its sales.
processId: handling-fee
itemId: handling-fee
itemName: Ticket
initialState: offered
initialStateData: { price: 2000, currency: EUR }
states:
  - {
      name: offered,
      on: [{ event: pay, by: [buyer], actions: [{ use: chargeBuyer, onError: offered }], goToState: paid }],
    }
  - { name: paid, on: [{ event: scan, by: [usher], goToState: used }, { after: P30D, goToState: used }] }
  - { name: used, actions: [{ use: takeFee, with: { amount: 150, kind: handling } }] }
