# A flat price for a room, with a number of seats to lay out.
processId: seat-and-guests
itemId: seat-and-guests
itemName: Meeting room
initialState: offered
initialStateData: { price: 9000, currency: EUR }
states:
  - {
      name: offered,
      on:
        [
          {
            event: book,
            by: [buyer],
            accepts: { seats: { type: integer, min: 1, max: 20 } },
            actions: [{ use: chargeBuyer, onError: offered }],
            goToState: booked,
          },
        ],
    }
  - {
      name: booked,
      actions:
        [{ use: notify, with: { to: seller, topic: lay-out, data: { seats: '${ data.seats }' } } }, payOutSeller],
    }
