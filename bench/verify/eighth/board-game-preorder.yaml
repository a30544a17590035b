# A deposit secures copies from the print run. The balance and postage are charged months later, when it lands.
# A parcel that is lost is replaced once if there are copies left, and otherwise refunded.
processId: board-game-preorder
itemId: harbour-lights
itemName: Harbour Lights, first printing
initialState: open
initialStateData:
  price: 6000
  deposit: 1500
  currency: USD
  tries: 0
  postage: { home: 600, europe: 1400, world: 2600 }
show:
  buyer: [price, deposit, currency, copies, region, clientSecret]
  seller: [copies, region]
states:
  - name: open
    transition:
      waitFor:
        name: pre-order
        by: [buyer]
        accepts:
          copies: { type: integer, min: 1, max: 4 }
          region: [home, europe, world]
        timeout: { after: P30D, goToState: lapsed }
      elseState: reserving

  - name: reserving
    actions:
      - use: reserveStock
        with: { quantity: '${ data.copies }' }
        onError: lapsed
    transition: { elseState: deposit-due }

  - name: deposit-due
    on:
      - event: pay-deposit
        by: [buyer]
        accepts: { 'paymentMethod?': string }
        actions:
          - use: chargeBuyer
            with: { as: deposit, amount: '${ data.deposit * data.copies }' }
            onError: deposit-due
        goToState: in-production
      - after: PT1H
        goToState: lapsed

  - name: in-production
    maxVisits: 4
    on:
      - event: landed
        goToState: billing
      - event: delay
        by: [seller]
        if: visits['in-production'] <= 3
        goToState: delay-notice
      - event: new-address
        by: [buyer]
        accepts: { region: [home, europe, world] }
      - event: cancel
        by: [buyer]
        goToState: refunded
      - after: P180D
        goToState: refunded

  - name: delay-notice
    description: Silence counts as staying.
    actions: [{ use: notify, with: { to: buyer, topic: delayed } }]
    transition:
      waitFor:
        name: stay-or-go
        by: [buyer]
        accepts: { answer: [stay, go] }
        timeout: { after: P14D, goToState: in-production }
      key: answer
      cases:
        - { equals: go, goToState: refunded }
      elseState: in-production

  - name: billing
    maxVisits: 3
    actions:
      - use: set
        with: { tries: '${ data.tries + 1 }' }
      - use: chargeBuyer
        with:
          as: balance
          amount: '${ (data.price - data.deposit) * data.copies + data.postage[data.region] }'
        onError: declined
    transition: { elseState: packing }

  - name: declined
    transition:
      cases:
        - { if: data.tries >= 3, goToState: forfeited }
      elseState: balance-late

  - name: balance-late
    actions: [{ use: notify, with: { to: buyer, topic: balance-declined } }]
    transition:
      waitFor:
        name: new-card
        by: [buyer]
        accepts: { paymentMethod: string }
        timeout: { after: P5D, goToState: billing }
      elseState: billing

  - name: packing
    on:
      - event: ship
        by: [seller]
        actions: [commitStock, deliverItemToBuyer]
        goToState: shipped
      - after: P30D
        goToState: refunded

  - name: shipped
    on:
      - event: arrived
        by: [buyer, platform]
        goToState: closed
      - event: lost
        actions: [revokeItem]
        goToState: lost-in-post
      - after: P40D
        goToState: closed

  - name: lost-in-post
    transition:
      cases:
        - { if: visits.shipped > 1, goToState: refunded }
      elseState: replacing

  - name: replacing
    actions:
      - use: reserveStock
        with: { quantity: '${ data.copies }' }
        onError: refunded
    transition: { elseState: packing }

  - name: closed
    actions:
      - { use: takeFee, with: { amount: '${ percent(data.price * data.copies, 8) }' } }
      - payOutSeller

  - name: forfeited
    description: The publisher keeps the deposit, less a handling fee.
    outcome: cancelled
    actions:
      - { use: takeFee, with: { amount: 300 } }
      - payOutSeller

  - name: refunded
    outcome: cancelled
    actions: [refundBuyer]

  - name: lapsed
    outcome: cancelled
