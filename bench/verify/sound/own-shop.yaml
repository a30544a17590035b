# A shop whose staff are the seller, and that keeps a fee for returns.
processId: own-shop
itemId: own-shop
itemName: Kettle
initialState: basket
roles: [buyer, seller]
initialStateData: { price: 5900, currency: EUR }
states:
  - name: basket
    on:
      - {
          event: pay,
          by: [buyer],
          actions: [{ use: reserveStock, onError: basket }, { use: chargeBuyer, onError: basket }],
          goToState: paid,
        }
  - name: paid
    on:
      - { event: ship, by: [seller], goToState: shipped }
      - { after: P7D, goToState: refunded }
  - name: shipped
    on:
      - { event: came-back, by: [seller], goToState: restocked }
      - { after: P30D, goToState: kept }
  - { name: restocked, actions: [{ use: takeFee, with: { amount: 500 } }, refundBuyer], outcome: cancelled }
  - name: kept
  - { name: refunded, actions: [refundBuyer], outcome: cancelled }
