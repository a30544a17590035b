processId: storage-unit
itemId: unit-m
itemName: Storage unit, 6 m²
initialState: offered
initialStateData: { price: 8900, currency: EUR, bond: 15000, lateFee: 1000, rises: [0, 0, 300, 600], month: 0 }
states:
  - name: offered
    on:
      - event: move-in
        by: [buyer]
        actions:
          - { use: reserveStock, onError: offered }
          - { use: chargeBuyer, with: { amount: '${ data.bond }', as: bond }, onError: offered }
        goToState: billing
      - { after: P7D, goToState: never }
  - name: billing
    actions:
      - { use: chargeBuyer, with: { amount: '${ data.price + data.rises[min([data.month, 3])] }' }, onError: late }
      - { use: set, with: { month: '${ data.month + 1 }' } }
      - deliverItemToBuyer
    transition: { elseState: renting }
  - name: renting
    on:
      - { event: give-notice, by: [buyer], goToState: vacating }
      - { after: P1M, goToState: billing }
  - name: late
    on:
      - event: settle-up
        by: [buyer]
        actions: [{ use: chargeBuyer, with: { amount: '${ data.lateFee }' }, onError: late }]
        goToState: billing
      - { after: P14D, goToState: evicted }
  - name: vacating
    actions: [revokeItem]
    on:
      - event: inspected
        accepts: { cleaning: money }
        if: event.cleaning <= data.bond
        actions: [{ use: refundBuyer, with: { payment: bond, amount: '${ data.bond - data.cleaning }' } }]
        goToState: vacated
      - { after: P10D, actions: [{ use: refundBuyer, with: { payment: bond } }], goToState: vacated }
  - { name: vacated, actions: [releaseStock] }
  - { name: evicted, actions: [revokeItem, releaseStock, takeFee], outcome: failed }
  - { name: never, outcome: cancelled }
