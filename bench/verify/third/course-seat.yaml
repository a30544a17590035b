processId: course-seat
itemId: first-aid
itemName: First aid course
initialState: open
roles: [buyer, seller]
accepts: { startsAt: time }
initialStateData: { price: 9500, currency: EUR }
states:
  - name: open
    on:
      - event: enrol
        by: [buyer]
        accepts: { people: { type: integer, min: 1, max: 8 }, 'diet?': string }
        if: now < data.startsAt
        actions:
          - { use: reserveStock, with: { quantity: '${ data.people }' }, onError: waitlisted }
          - use: setLines
            with:
              lines:
                - { id: seat, amount: '${ data.price }', quantity: '${ data.people }' }
                - { id: cut, percent: 8, of: [seat], from: seller, to: platform, kind: commission }
        goToState: checkout
      - { after: P1D, goToState: lapsed }
  - name: waitlisted
    on:
      - { event: seat-free, goToState: open }
      - { at: '${ data.startsAt }', goToState: lapsed }
  - name: checkout
    on:
      - { event: pay, by: [buyer], actions: [{ use: chargeBuyer, onError: checkout }], goToState: enrolled }
      - { after: PT20M, goToState: lapsed }
  - name: enrolled
    on:
      - event: drop-one
        by: [buyer]
        if: data.people > 1 && now < later(data.startsAt, '-P7D')
        actions:
          - { use: refundBuyer, with: { lines: { seat: 1 } } }
          - { use: releaseStock, with: { items: { first-aid: 1 } } }
          - { use: set, with: { people: '${ data.people - 1 }' } }
      - { event: cancel, by: [seller], goToState: refunded }
      - { at: '${ data.startsAt }', goToState: running }
  - name: running
    actions:
      - { use: notify, with: { to: seller, topic: lunch, data: { diet: "${ has(data.diet) ? data.diet : 'any' }" } } }
    on:
      - { event: not-held, goToState: refunded }
      - { after: P2D, goToState: taught }
  - { name: taught, actions: [payOutSeller] }
  - { name: refunded, actions: [refundBuyer], outcome: cancelled }
  - { name: lapsed, outcome: cancelled }
