# A florist orders boxes from a grower. Boxes that the grower cannot supply, or that arrive spoilt, are returned
# as lines, so that the tax and the commission follow them.
processId: flower-wholesale
itemId: cut-flowers
itemName: Cut flowers by the box
zone: Europe/Amsterdam
initialState: drafting
initialStateData: { price: 4800, tulipPrice: 2600, currency: EUR }
roles: [buyer, seller]
fields:
  price: { type: money, label: A box of roses }
  tulipPrice: { type: money, label: A box of tulips }
  currency: string
  paymentMethod: string
  roses: { type: integer, min: 1, max: 40 }
  tulips: { type: integer, min: 1, max: 40 }
  chilled: boolean
  rosesLeft: integer
  confirmBy: time
  short: { type: integer, min: 1, label: Boxes of roses short }
  flower: [roses, tulips]
  spoilt: { type: integer, min: 1, label: Boxes spoilt }
  credit: { type: money, min: 1, max: 2000 }
show:
  buyer: [lines, currency, confirmBy, short, flower, spoilt]
  seller: [lines, currency, confirmBy, short, flower, spoilt]
states:
  - name: drafting
    on:
      - event: order
        by: [buyer]
        accepts: [roses, tulips, 'chilled?']
        actions:
          - use: reserveStock
            with: { items: { roses: '${ data.roses }', tulips: '${ data.tulips }' } }
            onError: drafting
          - use: setLines
            with:
              lines:
                - { id: roses, amount: '${ data.price }', quantity: '${ data.roses }' }
                - { id: tulips, amount: '${ data.tulipPrice }', quantity: '${ data.tulips }' }
                - { id: van, amount: '${ has(data.chilled) && data.chilled ? 3000 : 1200 }', kind: shipping }
                - { id: vat, percent: 9, of: [roses, tulips, van], to: platform, kind: tax }
                - { id: cut, percent: 6, of: [roses, tulips], from: seller, to: platform, kind: commission }
          - { use: set, with: { rosesLeft: '${ data.roses }' } }
        goToState: checkout

  - name: checkout
    on:
      - event: pay
        by: [buyer]
        accepts: ['paymentMethod?']
        actions:
          - { use: authorizePayment, onError: checkout }
          - { use: set, with: { confirmBy: "${ later(now, 'P2D') }" } }
        goToState: placed
      - event: amend
        by: [buyer]
        actions: [releaseStock]
        goToState: drafting
      - after: PT2H
        goToState: lapsed

  - name: placed
    on:
      - event: confirm
        by: [seller]
        actions: [{ use: capturePayment, onError: lapsed }]
        goToState: picking
      - event: postpone
        label: Wait for the next auction
        by: [seller]
        accepts: [confirmBy]
        if: event.confirmBy > now && event.confirmBy <= later(entered.placed, 'P4D')
      - at: '${ data.confirmBy }'
        goToState: lapsed

  - name: picking
    on:
      - event: dispatch
        by: [seller]
        actions: [commitStock]
        goToState: on-the-van
      - event: declare-short
        by: [seller]
        accepts: [short]
        if: event.short < data.rosesLeft
        goToState: short-declared
      - after: P3D
        goToState: refunded

  - name: short-declared
    on:
      - event: take-fewer
        by: [buyer]
        actions:
          - { use: refundBuyer, with: { lines: { roses: '${ data.short }' } } }
          - { use: set, with: { rosesLeft: '${ data.rosesLeft - data.short }' } }
        goToState: picking
      - event: call-off
        by: [buyer]
        goToState: refunded
      - after: PT12H
        goToState: refunded

  - name: on-the-van
    on:
      - event: sign
        by: [buyer]
        goToState: delivered
      - after: P2D
        goToState: delivered

  - name: delivered
    actions: [deliverItemToBuyer]
    on:
      - event: report-spoilt
        by: [buyer]
        accepts: [flower, spoilt]
        if: "event.spoilt <= (event.flower == 'roses' ? data.rosesLeft : data.tulips)"
        goToState: spoilage
      - after: P1D
        goToState: paid-out

  - name: spoilage
    on:
      - event: allow
        by: [seller, platform]
        goToState: crediting
      - after: P5D
        goToState: paid-out

  - name: crediting
    transition:
      key: flower
      cases: [{ equals: roses, goToState: crediting-roses }]
      elseState: crediting-tulips

  - name: crediting-roses
    actions: [{ use: refundBuyer, with: { lines: { roses: '${ data.spoilt }' } } }]
    transition: { elseState: paid-out }

  - name: crediting-tulips
    actions: [{ use: refundBuyer, with: { lines: { tulips: '${ data.spoilt }' } } }]
    transition: { elseState: paid-out }

  - name: paid-out
    actions: [payOutSeller]
    on:
      - event: goodwill
        accepts: [credit]
        actions: [{ use: refundBuyer, with: { amount: '${ data.credit }', fundedBy: platform } }]
        goToState: closed
      - after: P7D
        goToState: closed

  - name: closed
  - { name: refunded, actions: [refundBuyer], outcome: cancelled }
  - { name: lapsed, outcome: cancelled }
