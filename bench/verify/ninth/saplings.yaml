# Bare-root hedging from a nursery. Plants that fail in their first season are refunded, in at most two claims.
processId: saplings
itemId: hawthorn
itemName: Hawthorn saplings
initialState: choosing
initialStateData: { price: 240, currency: GBP, replaced: 0 }
roles: [buyer, seller]
fields:
  price: { type: money, label: Price of a plant }
  currency: string
  paymentMethod: string
  plants: { type: integer, min: 10, max: 500 }
  guards: { type: boolean, label: With rabbit guards }
  short: { type: integer, min: 1 }
  dead: { type: integer, min: 1 }
  replaced: integer
show:
  buyer: [price, currency, plants, short, dead, lines, clientSecret]
  seller: [plants, guards, short, dead]
states:
  - name: choosing
    on:
      - event: order
        by: [buyer]
        accepts: [plants, 'guards?']
        actions:
          - { use: reserveStock, with: { quantity: '${ data.plants }' }, onError: choosing }
          - use: setLines
            with:
              lines:
                - { id: plants, amount: '${ data.price }', quantity: '${ data.plants }' }
                - { id: guards, amount: '${ has(data.guards) && data.guards ? 45 : 0 }', quantity: '${ data.plants }' }
                - { id: carriage, amount: '${ data.plants >= 100 ? 0 : 900 }', kind: shipping }
                - { id: cut, percent: 10, of: [plants], from: seller, to: platform, kind: commission }
        goToState: unpaid
      - { after: P1D, goToState: lapsed }

  - name: unpaid
    on:
      - event: pay
        by: [buyer]
        accepts: ['paymentMethod?']
        actions: [{ use: chargeBuyer, onError: declined }]
        goToState: lifting
      - { after: PT2H, goToState: lapsed }

  - name: declined
    actions: [{ use: notify, with: { to: buyer, topic: card-declined } }]
    on:
      - { event: try-again, by: [buyer], goToState: unpaid }
      - { after: P2D, goToState: lapsed }

  - name: lifting
    on:
      - { event: send-out, by: [seller], actions: [commitStock], goToState: sent }
      - { event: frost, by: [seller], if: visits.lifting < 3, goToState: frozen }
      - event: shortfall
        by: [seller]
        accepts: [short]
        if: event.short < data.plants - data.replaced
        goToState: short-lifted
      - { after: P21D, goToState: refunded }

  - name: frozen
    label: The ground is frozen
    on:
      - { event: thaw, by: [seller], goToState: lifting }
      - { event: cancel, by: [buyer], goToState: refunded }
      - { after: P60D, goToState: refunded }

  - name: short-lifted
    on:
      - event: take-fewer
        by: [buyer]
        actions:
          - { use: refundBuyer, with: { lines: { plants: '${ data.short }', guards: '${ data.short }' } } }
          - { use: set, with: { replaced: '${ data.replaced + data.short }' } }
        goToState: lifting
      - { after: P5D, goToState: refunded }

  - name: sent
    on:
      - { event: arrived, by: [buyer, platform], actions: [deliverItemToBuyer, payOutSeller], goToState: growing }
      - { event: lost, goToState: refunded }

  - name: growing
    on:
      - event: claim
        by: [buyer]
        accepts: [dead]
        if: visits.growing < 3 && event.dead * 2 <= data.plants - data.replaced
        goToState: claimed
      - { after: P9M, since: '${ entered.growing }', goToState: established }

  - name: claimed
    on:
      - event: allow
        by: [seller, platform]
        actions:
          - { use: refundBuyer, with: { lines: { plants: '${ data.dead }' } } }
          - { use: set, with: { replaced: '${ data.dead + data.replaced }' } }
        goToState: growing
      - { after: P14D, goToState: growing }

  - name: established
  - { name: refunded, actions: [refundBuyer], outcome: cancelled }
  - { name: lapsed, outcome: cancelled }
