# A fee for applying, which is kept whatever the answer.
processId: pay-to-apply
itemId: pay-to-apply
itemName: Application
initialState: open
initialStateData: { price: 3000, currency: EUR }
states:
  - {
      name: open,
      on: [{ event: pay, by: [buyer], actions: [{ use: chargeBuyer, onError: open }], goToState: judging }],
    }
  - name: judging
    on:
      - { event: accept, by: [seller], goToState: admitted }
      - { event: reject, by: [seller], goToState: turned-down }
      - { after: P30D, goToState: refunded }
  - { name: admitted, actions: [deliverItemToBuyer, payOutSeller] }
  - { name: turned-down, actions: [payOutSeller] }
  - { name: refunded, actions: [refundBuyer], outcome: cancelled }
