# A parcel that comes back unopened, and is put on sale again.
processId: undeliverable
itemId: undeliverable
itemName: Lamp
initialState: offered
initialStateData: { price: 3000, currency: EUR }
states:
  - {
      name: offered,
      on:
        [
          {
            event: pay,
            by: [buyer],
            actions: [{ use: reserveStock, onError: offered }, { use: chargeBuyer, onError: offered }],
            goToState: paid,
          },
        ],
    }
  - { name: paid, on: [{ event: ship, by: [seller], goToState: sent }, { after: P7D, goToState: refunded }] }
  - { name: sent, on: [{ event: bounced, goToState: refunded }, { after: P14D, goToState: sold }] }
  - { name: sold, actions: [commitStock, payOutSeller] }
  - { name: refunded, actions: [refundBuyer], outcome: cancelled }
