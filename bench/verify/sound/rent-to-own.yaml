# Six payments, after which the item is the buyer's.
processId: rent-to-own
itemId: rent-to-own
itemName: Course
initialState: billing
initialStateData: { price: 5000, currency: USD }
states:
  - name: billing
    actions: [{ use: chargeBuyer, onError: defaulted }, deliverItemToBuyer]
    transition: { cases: [{ if: visits.billing >= 6, goToState: last-month }], elseState: month }
  - { name: month, on: [{ after: P1M, goToState: billing }] }
  - { name: last-month, on: [{ event: finish, by: [buyer], goToState: owned }, { after: P1M, goToState: owned }] }
  - name: owned
  - { name: defaulted, actions: [revokeItem], outcome: failed }
