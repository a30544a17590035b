processId: tour-package
itemId: weekend
itemName: Weekend in Porto
initialState: offered
initialStateData: { currency: EUR }
states:
  - name: offered
    on:
      - event: book
        by: [buyer]
        accepts: { guests: { type: integer, min: 1, max: 4 } }
        actions:
          - use: setLines
            with:
              lines:
                - { id: room, amount: 18000, part: hotel }
                - { id: walk, amount: 2500, quantity: '${ data.guests }', part: guide }
                - { id: cut, percent: 10, of: [room, walk], from: seller, to: platform, kind: commission }
          - { use: chargeBuyer, onError: offered }
          - { use: startParts, with: { process: tour-leg, each: [{ name: hotel }, { name: guide }] } }
        goToState: booked
      - { after: P2D, goToState: off }
  - name: booked
    on:
      - { when: parts.open == 0, goToState: over }
  - name: over
  - { name: off, outcome: cancelled }
