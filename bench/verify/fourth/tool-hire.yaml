processId: tool-hire
itemId: floor-sander
itemName: Floor sander
initialState: browsing
initialStateData: { price: 3800, currency: GBP, deposit: 20000, lateDay: 5000, late: 0 }
states:
  - name: browsing
    on:
      - event: hire
        by: [buyer]
        accepts: { days: { type: integer, min: 1, max: 3 } }
        actions:
          - { use: reserveStock, onError: browsing }
          - { use: chargeBuyer, with: { amount: '${ data.price * data.days }', as: hire }, onError: browsing }
        goToState: ready
  - name: ready
    on:
      - event: collect
        actions: [{ use: authorizePayment, with: { as: deposit, amount: '${ data.deposit }' }, onError: ready }]
        goToState: out
      - { event: cancel, by: [buyer], goToState: refunded }
      - { after: P3D, goToState: refunded }
  - name: out
    on:
      - { event: returned, goToState: back }
      - { after: "${ 'P' + string(data.days) + 'D' }", goToState: overdue }
  - name: overdue
    actions: [{ use: set, with: { late: '${ data.late + 1 }' } }]
    on:
      - event: returned
        actions: [{ use: capturePayment, with: { payment: deposit, amount: '${ data.lateDay * data.late }' } }]
        goToState: back
      - { after: P1D, if: data.late < 2, goToState: overdue }
      - { after: P1D, if: data.late >= 2, goToState: kept }
  - { name: back, actions: [releaseStock] }
  - { name: kept, actions: [{ use: capturePayment, with: { payment: deposit } }, commitStock] }
  - { name: refunded, actions: [refundBuyer], outcome: cancelled }
