# A subscription that goes on for a week after a decline.
processId: grace-period
itemId: grace-period
itemName: Plan
initialState: billing
initialStateData: { price: 900, currency: USD }
states:
  - {
      name: billing,
      actions: [{ use: chargeBuyer, onError: grace }, deliverItemToBuyer],
      transition: { elseState: active },
    }
  - { name: active, on: [{ event: cancel, by: [buyer], goToState: ending }, { after: P1M, goToState: billing }] }
  - { name: grace, on: [{ event: pay, by: [buyer], goToState: billing }, { after: P7D, goToState: ended }] }
  - { name: ending, on: [{ after: P1M, goToState: ended }] }
  - { name: ended, actions: [revokeItem] }
