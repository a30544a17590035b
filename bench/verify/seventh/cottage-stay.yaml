# A holiday cottage. The rent is held, and taken when the owner accepts. A damage deposit is held from the day
# before departure, and every step of a claim fits inside the week that such a hold lasts.
processId: cottage-stay
itemId: harbour-cottage
itemName: Harbour cottage
initialState: browsing
initialStateData: { price: 14000, deposit: 30000, currency: GBP }
roles: [buyer, seller]
fields:
  price: { type: money, label: Price per night }
  deposit: money
  currency: string
  paymentMethod: string
  arrival: time
  departure: time
  nights: { type: integer, min: 2, max: 14 }
  cost: { type: money, min: 1 }
  photos: string
show:
  buyer: [price, deposit, currency, arrival, departure, cost, photos]
  seller: [price, deposit, currency, arrival, departure, cost, photos]
states:
  - name: browsing
    on:
      - event: choose-dates
        by: [buyer]
        accepts: [arrival, nights]
        if: event.arrival >= later(now, 'P7D') && event.arrival <= later(now, 'P1Y')
        actions:
          - &departure { use: set, with: { departure: "${ later(data.arrival, 'P' + string(data.nights) + 'D') }" } }
          - { use: reserveStock, with: &stay { from: '${ data.arrival }', until: '${ data.departure }' }, onError: browsing }
        goToState: paying

  - name: paying
    on:
      - event: pay
        by: [buyer]
        accepts: ['paymentMethod?']
        actions: [{ use: authorizePayment, with: { as: rent, amount: '${ data.price * data.nights }' }, onError: paying }]
        goToState: requested
      - { event: go-back, by: [buyer], actions: [releaseStock], goToState: browsing }
      - { after: PT30M, goToState: lapsed }

  - name: requested
    on:
      - event: accept
        by: [seller]
        actions: [{ use: capturePayment, with: { payment: rent }, onError: lapsed }]
        goToState: booked
      - { event: decline, by: [seller], goToState: lapsed }
      - { after: P3D, goToState: lapsed }

  - name: booked
    on:
      # A stay can move or grow until two weeks before. Further nights are charged at once.
      - event: change-dates
        by: [buyer]
        accepts: [arrival, nights]
        if: >-
          event.nights >= data.nights && min([data.arrival, event.arrival]) >= later(now, 'P14D')
          && event.arrival <= later(entered.booked, 'P1Y')
        actions:
          - *departure
          - releaseStock
          - { use: reserveStock, with: *stay, onError: booked }
          - { use: chargeBuyer, with: { amount: '${ data.price * data.nights - money.captured }' }, onError: booked }
      - { event: cancel, by: [buyer], if: "data.arrival >= later(now, 'P14D')", goToState: cancelled }
      - { event: cancel, by: [buyer], goToState: cancelled-late }
      - { event: cancel, by: [seller], goToState: cancelled }
      - { at: '${ data.arrival }', goToState: staying }

  - name: staying
    on:
      - after: -P1D
        since: '${ data.departure }'
        actions: [{ use: authorizePayment, with: { as: deposit, amount: '${ data.deposit }' }, onError: unsecured }]
        goToState: inspection

  - name: unsecured
    description: The deposit could not be held, so the owner is told that no claim can be made here.
    actions: [{ use: notify, with: { to: seller, topic: no-deposit } }]
    on: [{ after: P1D, since: '${ data.departure }', goToState: settled }]

  - name: inspection
    on:
      - { event: all-well, by: [seller], if: now >= data.departure, goToState: settled }
      - event: claim
        by: [seller]
        accepts: [cost, 'photos?']
        if: now >= data.departure && event.cost <= data.deposit
        goToState: claimed
      - { after: P2D, since: '${ data.departure }', goToState: settled }

  - name: claimed
    actions: [{ use: notify, with: { to: buyer, topic: damage-claimed } }]
    on:
      - { event: admit, by: [buyer], goToState: paying-damage }
      - { event: amend-claim, by: [seller], accepts: [cost], if: event.cost < data.cost }
      - { event: contest, by: [buyer], goToState: contested }
      - { after: P2D, goToState: contested }

  - name: contested
    actions:
      - use: notify
        with: { topic: claim-to-judge, data: { photos: "${ has(data.photos) ? data.photos : 'none' }" } }
    on:
      - { event: uphold, goToState: paying-damage }
      - { event: dismiss, goToState: settled }
      - { after: P1D, goToState: settled }

  - name: paying-damage
    actions: [{ use: capturePayment, with: { payment: deposit, amount: '${ data.cost }' }, onError: settled }]
    transition: { elseState: settled }

  - name: settled
    actions: [{ use: takeFee, with: { amount: '${ percent(data.price * data.nights, 15) }' } }, payOutSeller]

  - name: cancelled-late
    actions: [{ use: refundBuyer, with: { amount: '${ percent(money.captured, 50) }' } }, payOutSeller]
    outcome: cancelled

  - { name: cancelled, actions: [refundBuyer], outcome: cancelled }
  - { name: lapsed, outcome: cancelled }
