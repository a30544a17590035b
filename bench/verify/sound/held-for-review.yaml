# A review after which the platform pays or refunds, while the seller may give way.
processId: held-for-review
itemId: held-for-review
itemName: Banner
initialState: offered
initialStateData: { price: 8000, currency: EUR }
states:
  - {
      name: offered,
      on: [{ event: pay, by: [buyer], actions: [{ use: chargeBuyer, onError: offered }], goToState: working }],
    }
  - name: working
    on:
      - { event: submit, by: [seller], goToState: review }
      - { after: P5D, goToState: refunded }
  - name: review
    on:
      - { event: give-way, by: [seller], goToState: refunded }
      - { event: pass, goToState: paid }
      - { event: fail, goToState: refunded }
  - { name: paid, actions: [payOutSeller] }
  - { name: refunded, actions: [refundBuyer], outcome: cancelled }
