# A cello by the day. The deposit is a hold, which is renewed two days before it lapses for as long as the cello is out.
processId: instrument-rental
itemId: cello
itemName: Full-size cello with bow and case
roles: [buyer, seller]
fields:
  price: { type: money, label: Rent for a day }
  deposit: money
  currency: string
  paymentMethod: string
  days: { type: integer, min: 1, max: 14 }
  more: { type: integer, min: 1, max: 7, label: Further days }
  extensions: integer
  rent: { type: money, label: Rent paid so far }
  dueAt: time
  damage: { type: money, min: 100, label: Cost of the repair }
initialState: listed
initialStateData: { price: 1800, deposit: 40000, currency: EUR, extensions: 0, rent: 0 }
show:
  buyer: [price, deposit, currency, days, rent, dueAt, damage, clientSecret]
  seller: [price, deposit, currency, days, rent, dueAt, damage]
states:
  - name: listed
    on:
      - { event: reserve, by: [buyer], accepts: [days], actions: [{ use: reserveStock, onError: listed }], goToState: reserved }

  - name: reserved
    on:
      - event: pay
        by: [buyer]
        accepts: ['paymentMethod?']
        actions:
          - { use: set, with: { rent: '${ data.price * data.days }' } }
          - { use: chargeBuyer, with: { as: rent, amount: '${ data.rent }' }, onError: reserved }
        goToState: booked
      - { after: PT30M, goToState: lapsed }

  - name: booked
    on:
      - event: hand-over
        by: [seller]
        actions:
          - { use: authorizePayment, with: &deposit { as: deposit, amount: '${ data.deposit }' }, onError: booked }
          - { use: set, with: { dueAt: '${ now + data.days * 86400000 }' } }
        goToState: out
      - { event: new-card, by: [buyer], accepts: [paymentMethod] }
      - { event: cancel, by: [buyer, seller], goToState: cancelled }
      - { after: P14D, goToState: cancelled }

  - name: out
    label: With the player
    on:
      - event: extend
        by: [buyer]
        accepts: [more]
        if: data.extensions < 3
        actions:
          - use: set
            with:
              extensions: '${ data.extensions + 1 }'
              rent: '${ data.rent + data.price * data.more }'
              dueAt: '${ data.dueAt + data.more * 86400000 }'
          - { use: chargeBuyer, with: { as: rent, amount: '${ data.price * data.more }' }, onError: out }
        goToState: out
      - { event: returned, by: [seller], goToState: inspecting }
      - { after: -P2D, since: '${ data.holdExpiresAt }', goToState: renewing-deposit }
      - { at: '${ data.dueAt }', goToState: overdue }

  - name: renewing-deposit
    actions:
      - { use: voidPayment, with: { payment: deposit } }
      - { use: authorizePayment, with: *deposit, onError: unsecured }
    transition: { elseState: out }

  - name: unsecured
    label: The deposit could not be renewed
    actions: [{ use: notify, with: { to: buyer, topic: deposit-declined } }]
    on:
      - { event: new-card, by: [buyer], accepts: [paymentMethod], goToState: renewing-deposit }
      - { event: returned, by: [seller], goToState: settled }
      - { after: P3D, goToState: recovery }

  - name: overdue
    description: There is a day of grace, after which the deposit is taken.
    on:
      - { event: returned, by: [seller], goToState: inspecting }
      - after: P1D
        actions: [{ use: capturePayment, with: { payment: deposit }, onError: recovery }]
        goToState: recovery

  - name: inspecting
    on:
      - { event: all-well, by: [seller], goToState: settled }
      - event: claim
        by: [seller]
        accepts: [damage]
        if: event.damage <= data.deposit
        actions: [{ use: capturePayment, with: { payment: deposit, amount: '${ data.damage }' }, onError: settled }]
        goToState: claimed
      - { after: PT12H, goToState: settled }

  - name: claimed
    on:
      - { event: accept-claim, by: [buyer], goToState: settled }
      - { event: dispute-claim, by: [buyer], goToState: arbitration }
      - { event: drop-claim, by: [seller], actions: [&give-back { use: refundBuyer, with: { payment: deposit } }], goToState: settled }
      - { after: P7D, goToState: arbitration }

  - name: arbitration
    on:
      - { event: uphold, goToState: settled }
      - { event: overturn, actions: [*give-back], goToState: settled }
      - { after: P21D, actions: [*give-back], goToState: settled }

  - name: settled
    actions:
      - releaseStock
      - { use: takeFee, with: { amount: '${ percent(data.rent, 20) }' } }
      - payOutSeller

  - name: recovery
    description: The cello has not come back. The shop gets all that was paid, and takes it from here.
    outcome: failed
    actions: [commitStock, payOutSeller]

  - { name: cancelled, outcome: cancelled, actions: [refundBuyer] }
  - { name: lapsed, outcome: cancelled }
