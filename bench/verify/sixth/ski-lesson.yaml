# A private lesson of two hours. `price` is for each pupil.
# Cancelling is free until a week before, costs half until two days before, and costs everything after that.
processId: ski-lesson
itemId: instructor
itemName: Private ski lesson
zone: Europe/Zurich
roles: [buyer, seller]
fields:
  price: money
  currency: string
  paymentMethod: string
  pupils: { type: integer, min: 1, max: 4 }
  startsAt: time
  otherTime: time
  heldAt: time
  moves: integer
  complaint: { type: string, max: 1000 }
  goodwill: money
initialState: browsing
initialStateData: { price: 9500, currency: CHF, moves: 0 }
show: { buyer: [price, currency, pupils, startsAt, otherTime], seller: [pupils, startsAt, complaint] }
promises:
  - { name: a late cancellation is never refunded in full, atEnd: "!('cancelled-late' in entered) || money.refunded * 2 <= money.captured" }
  - { name: a lesson is moved twice at most, always: 'data.moves <= 2' }
states:
  - name: browsing
    on:
      - event: pick
        by: [buyer]
        accepts: [startsAt, pupils]
        if: event.startsAt >= later(now, 'P1D') && event.startsAt <= later(now, 'P120D')
        actions:
          - { use: reserveStock, with: &slot { from: '${ data.startsAt }', until: "${ later(data.startsAt, 'PT2H') }" }, onError: browsing }
        goToState: picked
      - { after: P1D, goToState: dropped }

  - name: picked
    on:
      - event: request
        by: [buyer]
        accepts: ['paymentMethod?']
        actions:
          - { use: authorizePayment, with: { amount: '${ data.price * data.pupils }' }, onError: picked }
          - { use: set, with: { heldAt: '${ now }' } }
        goToState: requested
      - { after: PT20M, goToState: dropped }

  - name: requested
    label: Waiting for the instructor
    on:
      - { event: confirm, by: [seller], actions: [{ use: capturePayment, onError: dropped }], goToState: booked }
      - event: suggest
        by: [seller]
        accepts: [otherTime]
        if: event.otherTime >= later(now, 'P3D') && event.otherTime <= later(now, 'P120D')
        goToState: suggested
      - { event: decline, by: [seller], goToState: dropped }
      - { event: cancel, by: [buyer], goToState: dropped }
      - { at: "${ min([later(data.heldAt, 'P3D'), data.startsAt]) }", goToState: dropped }

  - name: suggested
    label: Another time is suggested
    on:
      - event: take-time
        by: [buyer]
        actions:
          - { use: set, with: { startsAt: '${ data.otherTime }' } }
          - releaseStock
          - { use: reserveStock, with: *slot, onError: suggested }
          - { use: capturePayment, onError: dropped }
        goToState: booked
      - { event: keep-time, by: [buyer], goToState: requested }
      - { after: P1D, goToState: dropped }

  - name: booked
    on:
      - { event: cancel, by: [buyer], if: "now <= later(data.startsAt, '-P7D')", goToState: refunded }
      - { event: cancel, by: [buyer], goToState: cancelled-late }
      - { event: call-off, by: [seller], goToState: refunded }
      - event: move
        by: [buyer]
        accepts: [startsAt]
        if: >-
          data.moves < 2 && now <= later(data.startsAt, '-P7D')
          && event.startsAt >= later(now, 'P1D') && event.startsAt <= later(now, 'P120D')
        actions:
          - releaseStock
          - { use: reserveStock, with: *slot, onError: booked }
          - { use: set, with: { moves: '${ data.moves + 1 }' } }
      - { after: -P2D, since: '${ data.startsAt }', goToState: locked-in }

  - name: locked-in
    on:
      - { event: cancel, by: [buyer], actions: [releaseStock], goToState: paid-out }
      - { event: call-off, by: [seller], goToState: refunded }
      - { event: lifts-closed, goToState: refunded }
      - { after: PT2H, since: '${ data.startsAt }', actions: [deliverItemToBuyer], goToState: taught }

  - name: taught
    on:
      - { event: complain, by: [buyer], accepts: [complaint], goToState: complained }
      - { after: P2D, goToState: paid-out }

  - name: complained
    on:
      - event: make-good
        by: [seller]
        accepts: [goodwill]
        if: event.goodwill > 0 && event.goodwill * 2 <= money.balance
        goToState: goodwill-offered
      - { event: admit-absence, by: [seller], actions: [revokeItem], goToState: refunded }
      - { after: P5D, goToState: paid-out }

  - name: goodwill-offered
    on:
      - { event: take-goodwill, by: [buyer], actions: [{ use: refundBuyer, with: { amount: '${ data.goodwill }' } }], goToState: paid-out }
      - { event: turn-down, by: [buyer], goToState: complained }
      - { after: P3D, goToState: paid-out }

  - name: cancelled-late
    actions:
      - { use: refundBuyer, with: { amount: '${ money.captured / 2 }' } }
      - payOutSeller
    outcome: cancelled

  - { name: paid-out, actions: [{ use: takeFee, with: { amount: '${ percent(money.balance, 15) }' } }, payOutSeller] }
  - { name: refunded, actions: [refundBuyer], outcome: cancelled }
  - { name: dropped, outcome: cancelled }
