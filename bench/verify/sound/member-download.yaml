# Free for members, as the platform says.
processId: member-download
itemId: member-download
itemName: Report
initialState: asking
initialStateData: { price: 1500, currency: EUR }
states:
  - name: asking
    on:
      - { event: member, actions: [{ use: set, with: { price: 0 } }], goToState: reading }
      - { event: pay, by: [buyer], actions: [{ use: chargeBuyer, onError: asking }], goToState: reading }
  - { name: reading, actions: [deliverItemToBuyer, payOutSeller] }
