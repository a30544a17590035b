# A monthly membership for one to six desks. `price` is the price of one desk, and the delivery is the door pass.
processId: coworking-desk
itemId: desk
itemName: Desk membership
initialState: choosing
initialStateData:
  price: 22000
  currency: EUR
  failures: 0
show:
  buyer: [price, currency, desks, nextDesks, paidUntil]
states:
  - name: choosing
    on:
      - event: choose
        by: [buyer]
        accepts:
          desks: { type: integer, min: 1, max: 6 }
        actions:
          - use: reserveStock
            with: { quantity: '${ data.desks }' }
            onError: choosing
        goToState: checkout
      - after: P2D
        goToState: abandoned

  - name: checkout
    on:
      - &join
        event: join
        by: [buyer]
        accepts: { 'paymentMethod?': string }
        actions:
          - use: chargeBuyer
            with: { amount: '${ data.price * data.desks }' }
            onError: first-card-declined
          - use: set
            with: { paidUntil: "${ later(now, 'P1M') }" }
          - deliverItemToBuyer
        goToState: first-week
      - event: start-over
        by: [buyer]
        actions: [releaseStock]
        goToState: choosing
      - after: PT30M
        goToState: abandoned

  - name: first-card-declined
    on:
      - *join
      - after: PT12H
        goToState: abandoned

  - name: first-week
    description: A new member may leave within a week, and has everything back.
    on:
      - event: withdraw
        by: [buyer]
        actions: [revokeItem, refundBuyer]
        goToState: withdrawn
      - after: P7D
        goToState: paying-host

  - name: paying-host
    actions:
      - use: takeFee
        with: { amount: '${ percent(money.balance, 12) }' }
      - payOutSeller
    transition:
      elseState: active

  - name: active
    on:
      - event: upgrade
        by: [buyer]
        accepts:
          added: { type: integer, min: 1, max: 5 }
        if: data.desks + event.added <= 6
        actions:
          - use: reserveStock
            with: { quantity: '${ data.added }' }
            onError: active
          - use: chargeBuyer
            with: { amount: '${ data.price * data.added }' }
            onError: active
          - use: set
            with: { desks: '${ data.desks + data.added }', nextDesks: 0 }
        goToState: paying-host
      - event: downgrade
        by: [buyer]
        accepts:
          nextDesks: { type: integer, min: 1 }
        if: event.nextDesks < data.desks
      - event: give-notice
        by: [buyer]
        goToState: on-notice
      - at: '${ data.paidUntil }'
        goToState: resizing

  - name: resizing
    transition:
      cases:
        - if: has(data.nextDesks) && data.nextDesks > 0
          goToState: shrinking
      elseState: renewing

  - name: shrinking
    actions:
      - use: releaseStock
        with: { items: { desk: '${ data.desks - data.nextDesks }' } }
      - use: set
        with: { desks: '${ data.nextDesks }', nextDesks: 0 }
    transition:
      elseState: renewing

  - name: renewing
    actions:
      - use: chargeBuyer
        with: { amount: '${ data.desks * data.price }' }
        onError: past-due
      - use: set
        with: { paidUntil: "${ later(data.paidUntil, 'P1M') }", failures: 0 }
    transition:
      elseState: paying-host

  - name: past-due
    description: The card is tried three times, each wait longer than the last.
    actions:
      - use: set
        with: { failures: '${ data.failures + 1 }' }
      - use: notify
        with: { to: buyer, topic: "${ ['card-declined', 'second-reminder', 'last-reminder'][data.failures - 1] }" }
    on:
      - when: data.failures >= 3
        goToState: suspended
      - event: new-card
        by: [buyer]
        accepts: { paymentMethod: string }
        goToState: renewing
      - after: "${ data.failures == 1 ? 'P2D' : 'P5D' }"
        goToState: renewing

  - name: suspended
    actions: [revokeItem]
    on:
      - event: reinstate
        by: [buyer]
        accepts: { 'paymentMethod?': string }
        actions:
          - use: chargeBuyer
            with: { amount: '${ data.price * data.desks }' }
            onError: suspended
          - use: set
            with: { failures: 0, paidUntil: "${ later(now, 'P1M') }" }
          - deliverItemToBuyer
        goToState: paying-host
      - after: P14D
        goToState: terminated

  - name: on-notice
    on:
      - event: stay
        by: [buyer]
        goToState: active
      - at: '${ data.paidUntil }'
        goToState: left

  - name: left
    actions: [revokeItem, releaseStock]
  - name: terminated
    actions: [releaseStock]
    outcome: failed
  - name: withdrawn
    actions: [releaseStock]
    outcome: cancelled
  - name: abandoned
    outcome: cancelled
