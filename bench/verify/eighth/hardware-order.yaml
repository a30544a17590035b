# Paint and brushes from a hardware store, collected or sent by van. `price` is that of one tin.
# The store's coupon takes 15.00 off goods of 60.00 or more. The store is paid when the time for returns is over.
processId: hardware-order
itemId: decorating-order
itemName: Paint and brushes
roles: [buyer, seller]
fields:
  price: { type: money, label: A tin of paint }
  brushPrice: money
  currency: string
  paymentMethod: string
  tins: { type: integer, min: 1, max: 12 }
  brushes: { type: integer, min: 1, max: 12 }
  method: [collect, van]
  code: [SPRING15]
  discount: money
  sku: [paint, brush]
  count: { type: integer, min: 1, max: 12 }
  tinsBack: integer
  brushesBack: integer
initialState: pricing
initialStateData:
  { price: 2400, brushPrice: 450, currency: EUR, tins: 1, brushes: 1, method: collect, discount: 0, tinsBack: 0, brushesBack: 0 }
show:
  buyer: [currency, lines, tins, brushes, method, discount, clientSecret]
  seller: [currency, lines, tins, brushes, method, sku, count]
states:
  - name: pricing
    actions:
      - use: setLines
        with:
          lines:
            - { id: paint, amount: '${ data.price }', quantity: '${ data.tins }' }
            - { id: brush, amount: '${ data.brushPrice }', quantity: '${ data.brushes }' }
            - { id: van, amount: "${ data.method == 'van' ? 900 : 0 }", kind: shipping }
            - { id: coupon, amount: '${ data.discount }', of: [paint, brush], from: seller, to: buyer, kind: discount }
            - { id: vat, percent: 20, of: [paint, brush, van, coupon], to: platform, kind: tax }
            - { id: cut, percent: 5, of: [paint, brush], from: seller, to: platform, kind: commission }
    transition: { elseState: basket }

  - name: basket
    on:
      # A changed basket has to earn its coupon again.
      - event: change
        by: [buyer]
        accepts: [tins, brushes, 'method?']
        actions: [{ use: set, with: { discount: 0, method: "${ has(data.method) ? data.method : 'collect' }" } }]
        goToState: pricing
      - event: use-coupon
        by: [buyer]
        accepts: [code]
        if: data.tins * data.price + data.brushes * data.brushPrice >= 6000
        actions: [{ use: set, with: { discount: 1500 } }]
        goToState: pricing
      - event: check-out
        by: [buyer]
        actions:
          - { use: reserveStock, with: { items: { paint: '${ data.tins }', brush: '${ data.brushes }' } }, onError: basket }
        goToState: paying

  - name: paying
    on:
      - { event: pay, by: [buyer], accepts: ['paymentMethod?'], actions: [{ use: authorizePayment, onError: paying }], goToState: picking }
      # What is collected comes off the shelf, so it can be paid for outright.
      - event: pay-and-collect
        by: [buyer]
        accepts: ['paymentMethod?']
        if: data.method == 'collect'
        actions: [{ use: chargeBuyer, onError: paying }]
        goToState: ready
      - { event: edit-basket, by: [buyer], actions: [releaseStock], goToState: basket }
      - { after: PT20M, goToState: abandoned }

  - name: picking
    on:
      - { event: picked, by: [seller], actions: [{ use: capturePayment, onError: abandoned }], goToState: ready }
      - { event: back-order, by: [seller], if: "!('back-ordered' in entered)", goToState: back-ordered }
      - { event: cancel, by: [buyer, seller], goToState: abandoned }
      - { after: P2D, goToState: abandoned }

  - name: back-ordered
    label: Coming from the warehouse
    on:
      - { event: restocked, by: [seller], goToState: picking }
      - { event: cancel, by: [buyer, seller], goToState: abandoned }
      - { after: P2DT12H, goToState: abandoned }

  - name: ready
    on:
      - { event: handed-over, by: [seller], actions: [commitStock, deliverItemToBuyer], goToState: with-customer }
      - { after: P10D, actions: [refundBuyer], goToState: uncollected }

  - name: with-customer
    on:
      - event: ask-return
        by: [buyer]
        accepts: [sku, count]
        if: >-
          event.sku == 'paint' ? event.count <= data.tins - data.tinsBack
          : event.count <= data.brushes - data.brushesBack
        goToState: returning
      - { after: P30D, since: "${ entered['with-customer'] }", goToState: closed }

  - name: returning
    on:
      - event: take-back
        by: [seller]
        actions:
          - { use: refundBuyer, with: { lines: '${ {data.sku: data.count} }' } }
          - use: set
            with:
              tinsBack: "${ data.tinsBack + (data.sku == 'paint' ? data.count : 0) }"
              brushesBack: "${ data.brushesBack + (data.sku == 'brush' ? data.count : 0) }"
        goToState: counting
      - { event: refuse-return, by: [seller], goToState: with-customer }
      - { after: P14D, goToState: with-customer }

  - name: counting
    transition:
      cases:
        - { if: data.tinsBack == data.tins && data.brushesBack == data.brushes, goToState: all-returned }
      elseState: with-customer

  - name: all-returned
    description: The van is not refunded.
    actions: [revokeItem, payOutSeller]

  - { name: closed, actions: [payOutSeller] }
  - { name: uncollected, outcome: cancelled }
  - { name: abandoned, outcome: cancelled }
