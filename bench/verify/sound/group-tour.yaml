# One price for a group, whose size takes up places.
processId: group-tour
itemId: group-tour
itemName: Private tour
initialState: asking
initialStateData: { price: 30000, currency: EUR }
states:
  - name: asking
    on:
      - event: book
        by: [buyer]
        accepts: { people: { type: integer, min: 1, max: 8 }, budget: money }
        actions:
          [
            { use: reserveStock, with: { quantity: '${ data.people }' }, onError: asking },
            { use: chargeBuyer, onError: asking },
          ]
        goToState: booked
  - name: booked
    on:
      - { event: start, by: [seller], goToState: touring }
      - { event: cancel, by: [buyer], goToState: toured }
      - { after: P30D, goToState: toured }
  - { name: touring, on: [{ after: PT4H, goToState: toured }] }
  - { name: toured, actions: [payOutSeller] }
