# A licence billed monthly by the seat, after a trial. `price` is one seat for one month.
# Seats are added at once and dropped at the next renewal. The first 14 paid days have a money-back guarantee.
processId: seat-licence
itemId: team-licence
itemName: Team licence
roles: [buyer]
fields:
  price: { type: money, label: Price of a seat }
  currency: string
  paymentMethod: string
  seats: { type: integer, min: 1, max: 50 }
  extra: { type: integer, min: 1, max: 20, label: Seats to add }
  nextSeats: { type: integer, min: 1, max: 50, label: Seats from next month }
  bill: money
  credits: { type: integer, label: Outage credits this month }
  failures: integer
  cancelling: boolean
  billedFrom: time
initialState: trial
initialStateData: { price: 1200, currency: USD, seats: 3, failures: 0, credits: 0, cancelling: false }
show:
  buyer: [price, currency, seats, nextSeats, bill, cancelling, clientSecret]
states:
  - name: trial
    maxVisits: 3
    actions: [deliverItemSampleToBuyer]
    on:
      - { event: set-seats, by: [buyer], accepts: [seats] }
      - { event: extend-trial, if: visits.trial < 3, goToState: trial }
      - { event: subscribe, by: [buyer], accepts: ['paymentMethod?'], goToState: starting }
      - { event: cancel, by: [buyer], goToState: abandoned }
      - { after: P14D, goToState: starting }

  - name: starting
    actions: [{ use: set, with: { billedFrom: '${ now }' } }]
    transition: { elseState: charging }

  - name: charging
    actions:
      - { use: set, with: { bill: '${ data.price * data.seats }' } }
      - { use: chargeBuyer, with: { amount: '${ data.bill }' }, onError: declined }
      - deliverItemToBuyer
      - { use: set, with: { failures: 0, credits: 0 } }
    transition: { elseState: active }

  - name: active
    on:
      - event: add-seats
        by: [buyer]
        accepts: [extra]
        if: data.seats + event.extra <= 50
        actions:
          - { use: chargeBuyer, with: { amount: '${ data.price * data.extra }' }, onError: active }
          - { use: set, with: { seats: '${ data.seats + data.extra }' } }
          - { use: deliverItemToBuyer, with: { seats: '${ data.seats }' } }
      - { event: drop-seats, by: [buyer], accepts: [nextSeats], if: event.nextSeats < data.seats }
      - event: outage-credit
        label: Refund a quarter of this month
        if: data.credits < 3
        actions:
          - { use: refundBuyer, with: { amount: '${ percent(data.bill, 25) }' } }
          - { use: set, with: { credits: '${ data.credits + 1 }' } }
      - event: money-back
        by: [buyer]
        if: visits.active == 1 && now < later(entered.active, 'P14D')
        actions: [refundBuyer, revokeItem]
        goToState: refunded
      - { event: cancel, by: [buyer], actions: [{ use: set, with: { cancelling: true } }] }
      - { event: stay, by: [buyer], actions: [{ use: set, with: { cancelling: false } }] }
      - { every: P1M, since: '${ data.billedFrom }', goToState: renewing }

  - name: renewing
    actions:
      - use: set
        with: { seats: '${ has(data.nextSeats) ? data.nextSeats : data.seats }' }
      - { use: set, with: { nextSeats: '${ null }' } }
    transition:
      cases:
        - { if: data.cancelling, goToState: ended }
      elseState: charging

  - name: declined
    actions: [{ use: set, with: { failures: '${ data.failures + 1 }' } }]
    transition:
      cases:
        - { if: data.failures < 3, goToState: past-due }
        - { if: money.captured == 0, goToState: abandoned }
      elseState: suspended

  - name: past-due
    label: Payment overdue
    actions: [{ use: notify, with: { to: buyer, topic: payment-declined } }]
    on:
      - { event: new-card, by: [buyer], accepts: [paymentMethod], goToState: charging }
      - { event: cancel, by: [buyer], goToState: ended }
      - { after: P3D, goToState: charging }

  - name: suspended
    actions: [revokeItem]
    on:
      - { event: new-card, by: [buyer], accepts: [paymentMethod], goToState: starting }
      - { after: P45D, goToState: lapsed }

  - { name: ended, actions: [revokeItem] }
  - { name: refunded, outcome: cancelled }
  - { name: abandoned, outcome: cancelled }
  - { name: lapsed, outcome: failed }
