processId: tour-leg
itemId: leg
itemName: One supplier's leg
initialState: asked
states:
  - name: asked
    on:
      - { event: confirm, by: [seller], accepts: { code: string }, goToState: confirmed }
      - { event: decline, by: [seller], goToState: refunded }
      - { after: P2D, goToState: refunded }
  - name: confirmed
    actions: [{ use: notify, with: { to: buyer, topic: voucher, data: { code: '${ data.code }' } } }]
    on:
      - { event: no-show, by: [buyer], goToState: queried }
      - { after: P30D, goToState: enjoyed }
  - name: queried
    on:
      - { event: own-up, by: [seller], goToState: refunded }
      - { event: proven, goToState: enjoyed }
      - { after: P10D, goToState: refunded }
  - { name: enjoyed, actions: [payOutSeller] }
  - { name: refunded, actions: [refundBuyer], outcome: cancelled }
