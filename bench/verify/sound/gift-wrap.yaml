# An extra that is left out if its payment is declined.
processId: gift-wrap
itemId: gift-wrap
itemName: Scarf
initialState: offered
initialStateData: { price: 3000, currency: EUR }
states:
  - {
      name: offered,
      on: [{ event: pay, by: [buyer], actions: [{ use: chargeBuyer, onError: offered }], goToState: upsell }],
    }
  - name: upsell
    on:
      - {
          event: wrap,
          by: [buyer],
          actions: [{ use: chargeBuyer, with: { amount: 300 }, onError: sent }, { use: set, with: { wrapped: true } }],
          goToState: sent,
        }
      - { after: PT10M, goToState: sent }
  - { name: sent, actions: [deliverItemToBuyer] }
