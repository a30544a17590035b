# A delivery from one shop. The basket is held on the card, priced again after a substitution, and taken at dispatch.
# Units can be sent back for three days. The shop is paid after that.
processId: grocery-order
itemId: delivery-slot
itemName: Grocery delivery
roles: [buyer, seller]
fields:
  currency: string
  paymentMethod: string
  oranges: { type: integer, min: 1, max: 12, label: Nets of oranges }
  coffee: { type: integer, min: 1, max: 6, label: Bags of coffee }
  coffeePrice: money
  tip: { type: integer, min: 0, max: 2000 }
  swapPrice: { type: money, min: 100, max: 3000, label: Price of the other coffee }
  sku: [oranges, coffee]
  units: { type: integer, min: 1, max: 12 }
  kept: { type: object, of: { oranges: integer, coffee: integer } }
  attempts: integer
initialState: basket
initialStateData: { currency: EUR, coffeePrice: 850, attempts: 0 }
show:
  buyer: [currency, lines, swapPrice, kept]
  seller: [currency, lines, sku, units]
states:
  - name: basket
    on:
      - event: check-out
        by: [buyer]
        accepts: [oranges, coffee, 'tip?', 'paymentMethod?']
        actions: [{ use: reserveStock, onError: basket }]
        goToState: pricing
      - { after: P1D, goToState: cancelled }

  - name: pricing
    actions:
      - voidPayment
      - use: setLines
        with:
          lines:
            - { id: oranges, amount: 320, quantity: '${ data.oranges }' }
            - { id: coffee, amount: '${ data.coffeePrice }', quantity: '${ data.coffee }' }
            - { id: delivery, amount: '${ 490 + (has(data.tip) ? data.tip : 0) }', to: platform, kind: shipping }
            - { id: commission, percent: 9, of: [oranges, coffee], from: seller, to: platform, kind: commission }
      - { use: authorizePayment, onError: card-needed }
    transition: { elseState: picking }

  - name: card-needed
    on:
      - { event: use-card, by: [buyer], accepts: [paymentMethod], goToState: pricing }
      - { event: cancel, by: [buyer], goToState: cancelled }
      - { after: PT2H, goToState: cancelled }

  - name: picking
    on:
      - { event: substitute, by: [seller], accepts: [swapPrice], goToState: substituting }
      - event: dispatch
        by: [seller]
        actions: [{ use: capturePayment, onError: cancelled }, commitStock]
        goToState: on-the-van
      - { event: cancel, by: [buyer, seller], goToState: cancelled }
      - { after: P2D, since: '${ entered.picking }', goToState: cancelled }

  - name: substituting
    label: Is this other coffee all right?
    on:
      - event: take-substitute
        by: [buyer]
        actions: [{ use: set, with: { coffeePrice: '${ data.swapPrice }' } }]
        goToState: pricing
      - { event: refuse-substitute, by: [buyer], goToState: picking }
      - { after: PT45M, goToState: picking }

  - name: on-the-van
    actions: [{ use: set, with: { attempts: '${ data.attempts + 1 }' } }]
    maxVisits: 3
    on:
      - event: drop-off
        by: [seller]
        actions:
          - deliverItemToBuyer
          - { use: set, with: { kept: { oranges: '${ data.oranges }', coffee: '${ data.coffee }' } } }
        goToState: delivered
      - { event: nobody-home, by: [seller], if: data.attempts < 3, goToState: missed }
      - { event: nobody-home, by: [seller], goToState: undeliverable }
      - { after: P1D, goToState: refunded }

  - name: missed
    on:
      - { event: try-again, by: [buyer], goToState: on-the-van }
      - { after: P2D, goToState: undeliverable }

  - name: delivered
    on:
      - event: send-back
        by: [buyer]
        accepts: [sku, units]
        if: event.units <= data.kept[event.sku]
        goToState: return-asked
      - { after: P3D, since: '${ entered.delivered }', goToState: closed }

  - name: return-asked
    on:
      - event: take-back
        by: [seller]
        actions:
          - { use: refundBuyer, with: { lines: '${ {data.sku: data.units} }' } }
          - use: set
            with:
              kept:
                oranges: "${ data.kept.oranges - (data.sku == 'oranges' ? data.units : 0) }"
                coffee: "${ data.kept.coffee - (data.sku == 'coffee' ? data.units : 0) }"
        goToState: delivered
      - { event: refuse-return, by: [seller], goToState: delivered }
      - { after: P2D, goToState: delivered }

  - name: undeliverable
    description: The goods are refunded, and the delivery is not.
    actions:
      - { use: refundBuyer, with: { lines: { oranges: '${ data.oranges }', coffee: '${ data.coffee }' } } }
      - takeFee
    outcome: failed

  - { name: closed, actions: [payOutSeller] }
  - { name: refunded, actions: [refundBuyer], outcome: cancelled }
  - { name: cancelled, outcome: cancelled }
