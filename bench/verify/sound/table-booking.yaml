# A hold that is taken only for a no-show.
processId: table-booking
itemId: table-booking
itemName: Table
initialState: asking
initialStateData: { price: 4000, currency: EUR }
states:
  - name: asking
    on:
      - event: book
        by: [buyer]
        accepts: { guests: { type: integer, min: 1, max: 8 } }
        actions:
          [
            { use: reserveStock, with: { resource: covers, quantity: '${ data.guests }' }, onError: asking },
            { use: authorizePayment, onError: asking },
          ]
        goToState: booked
  - name: booked
    on:
      - { event: seated, by: [seller], goToState: closed }
      - { event: no-show, actions: [capturePayment], goToState: closed }
      - { after: P3D, goToState: closed }
  - { name: closed, actions: [payOutSeller] }
