# A balance that the buyer uses up at its own pace, in a shop that keeps it.
processId: prepaid-meter
itemId: prepaid-meter
itemName: Credit
initialState: offered
initialStateData: { price: 2000, currency: EUR, left: 3 }
states:
  - {
      name: offered,
      on:
        [
          {
            event: pay,
            by: [buyer],
            actions: [{ use: chargeBuyer, onError: offered }, deliverItemToBuyer],
            goToState: using,
          },
        ],
    }
  - name: using
    on:
      - { event: use, by: [buyer], if: data.left > 0, actions: [{ use: set, with: { left: '${ data.left - 1 }' } }] }
      - { when: data.left == 0, goToState: spent }
  - { name: spent, actions: [revokeItem] }
