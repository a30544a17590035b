processId: wine-shop
itemId: rioja
itemName: Rioja, 2019
initialState: basket
initialStateData: { price: 1350, currency: EUR, delivery: 690, freeFrom: 12 }
states:
  - name: basket
    on:
      - event: order
        by: [buyer]
        accepts: { bottles: integer, address: string, 'note?': string }
        if: event.bottles >= 1 && event.bottles <= 48
        guard: isAdult
        actions:
          - { use: reserveStock, with: { quantity: '${ data.bottles }' }, onError: basket }
          - { use: set, with: { carriage: '${ data.bottles >= data.freeFrom ? 0 : data.delivery }' } }
        goToState: paying
  - name: paying
    on:
      - event: pay
        by: [buyer]
        actions:
          [{ use: chargeBuyer, with: { amount: '${ data.price * data.bottles + data.carriage }' }, onError: paying }]
        goToState: packing
      - { after: PT30M, goToState: abandoned }
  - name: packing
    actions: [{ use: notify, with: { to: platform, topic: pack, data: { to: '${ data.address }' } } }]
    on:
      - { event: shipped, actions: [commitStock, deliverItemToBuyer], goToState: sent }
      - { event: cancel, by: [buyer], goToState: refunded }
      - { after: P10D, goToState: refunded }
  - name: sent
    on:
      - event: broken
        accepts: { broken: integer }
        if: event.broken >= 1 && event.broken < data.bottles
        actions: [{ use: refundBuyer, with: { amount: '${ data.price * data.broken }' } }]
        goToState: closed
      - { event: lost, actions: [revokeItem], goToState: refunded }
      - { after: P14D, goToState: closed }
  - name: closed
  - { name: refunded, actions: [refundBuyer], outcome: cancelled }
  - { name: abandoned, outcome: cancelled }
