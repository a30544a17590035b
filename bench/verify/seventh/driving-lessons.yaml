# A block of lessons, paid in advance. The instructor is paid lesson by lesson, and the pupil gets a record of
# training at the finish. The stock is the instructor's diary.
processId: driving-lessons
itemId: instructor-hour
itemName: Driving lessons
initialState: enquiry
initialStateData: { price: 4200, enrolment: 1000, currency: GBP, bought: 0, left: 0, moves: 0 }
roles: [buyer, seller]
fields:
  price: { type: money, label: One lesson }
  enrolment: money
  currency: string
  paymentMethod: string
  lessons: { type: integer, min: 3, max: 10 }
  bought: integer
  left: integer
  moves: integer
  worth: money
  slot: time
  pickUp: { type: string, personal: true }
show:
  buyer: [price, currency, left, slot, pickUp]
  seller: [left, slot, pickUp]
promises:
  - name: every lesson in the block has been paid for
    always: data.bought == 0 || money.captured == data.bought * data.price + data.enrolment
  - name: a lesson is moved at most twice
    always: data.moves <= 2
states:
  - name: enquiry
    on:
      - event: enrol
        by: [buyer]
        accepts: [lessons, 'paymentMethod?']
        actions:
          - { use: chargeBuyer, with: { amount: '${ data.price * data.lessons + data.enrolment }' }, onError: enquiry }
          - { use: set, with: { bought: '${ data.lessons }', left: '${ data.lessons }' } }
        goToState: ready
      - { after: P30D, goToState: lapsed }

  - name: ready
    on:
      - event: book
        by: [buyer]
        accepts: [slot, 'pickUp?']
        if: event.slot >= later(now, 'P1D') && event.slot <= later(now, 'P30D')
        actions:
          - { use: reserveStock, with: &hour { from: '${ data.slot }', until: "${ later(data.slot, 'PT1H') }" }, onError: ready }
          - { use: set, with: { moves: 0 } }
        goToState: booked
      - { event: take-a-break, by: [buyer], goToState: on-a-break }
      - { event: withdraw, by: [buyer], goToState: withdrawn }
      - { after: P90D, goToState: expired }

  - name: booked
    on:
      - event: move
        by: [buyer]
        accepts: [slot]
        if: data.moves < 2 && min([data.slot, event.slot]) >= later(now, 'P1D') && event.slot <= later(now, 'P30D')
        actions:
          - releaseStock
          - { use: reserveStock, with: *hour, onError: booked }
          - { use: set, with: { moves: '${ data.moves + 1 }' } }
      - { event: call-off, by: [buyer], if: "data.slot >= later(now, 'P1D')", actions: [releaseStock], goToState: ready }
      - { event: call-off, by: [buyer], actions: [releaseStock], goToState: counting }
      - { event: call-off, by: [seller], actions: [releaseStock], goToState: ready }
      - after: -PT2H
        since: '${ data.slot }'
        actions:
          - use: notify
            with: { to: seller, topic: next-pupil, data: { at: "${ has(data.pickUp) ? data.pickUp : 'the school' }" } }
      - { after: PT1H, since: '${ data.slot }', actions: [commitStock], goToState: taught }

  - name: taught
    on:
      - { event: confirm, by: [buyer], goToState: counting }
      - { event: dispute, by: [buyer], if: visits.disputed < 2, goToState: disputed }
      - { after: P1D, goToState: counting }

  - name: disputed
    maxVisits: 2
    on:
      - { event: concede, by: [seller, platform], goToState: ready }
      - { event: uphold, goToState: counting }
      - { after: P7D, goToState: ready }

  - name: counting
    actions:
      - { use: set, with: { worth: '${ money.balance / data.left }' } }
      - { use: takeFee, with: { amount: '${ percent(data.worth, 15) }' } }
      - { use: payOutSeller, with: { amount: '${ data.worth - percent(data.worth, 15) }' } }
      - { use: set, with: { left: '${ data.left - 1 }' } }
    transition:
      cases: [{ if: data.left <= 0, goToState: used-up }]
      elseState: ready

  - name: used-up
    on:
      - event: top-up
        by: [buyer]
        accepts: [lessons, 'paymentMethod?']
        actions:
          - { use: set, with: { bought: '${ data.bought + data.lessons }', left: '${ data.lessons }' } }
          - { use: chargeBuyer, with: { amount: '${ data.price * data.lessons }' }, onError: used-up }
        goToState: ready
      - { event: finish, by: [buyer], goToState: finished }
      - { after: P60D, goToState: finished }

  - name: on-a-break
    on:
      - { event: come-back, by: [buyer], goToState: ready }
      - { after: P180D, goToState: expired }

  - name: withdrawn
    description: Leaving is free before the first lesson. After it, the school keeps up to fifty pounds.
    actions:
      - { use: takeFee, with: { amount: '${ visits.counting == 0 ? 0 : min([5000, money.balance]) }' } }
      - refundBuyer
    outcome: cancelled

  - { name: finished, actions: [deliverItemToBuyer] }
  - { name: expired, actions: [{ use: refundBuyer, with: { amount: '${ money.balance }' } }], outcome: cancelled }
  - { name: lapsed, outcome: cancelled }
