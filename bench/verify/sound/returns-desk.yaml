# A return that waits for the warehouse, which the buyer may take back.
processId: returns-desk
itemId: returns-desk
itemName: Coat
initialState: offered
initialStateData: { price: 14000, currency: EUR }
states:
  - {
      name: offered,
      on: [{ event: pay, by: [buyer], actions: [{ use: chargeBuyer, onError: offered }], goToState: trying }],
    }
  - name: trying
    on:
      - { event: send-back, by: [buyer], goToState: returning }
      - { after: P14D, goToState: kept }
  - name: returning
    on:
      - { event: checked-in, goToState: refunded }
      - { event: keep-it, by: [buyer], goToState: kept }
      - { after: P30D, goToState: kept }
  - { name: kept, actions: [payOutSeller] }
  - { name: refunded, actions: [refundBuyer], outcome: cancelled }
