processId: used-books
itemId: atlas
itemName: School atlas
initialState: basket
initialStateData: { price: 1100, currency: EUR, codes: { TERM: 200 } }
states:
  - name: basket
    on:
      - event: check-out
        by: [buyer]
        accepts: { quantity: { type: integer, min: 1, max: 5 }, 'code?': string }
        if: '!has(event.code) || event.code in data.codes'
        actions:
          - { use: reserveStock, with: { quantity: '${ data.quantity }' }, onError: basket }
          - use: setLines
            with:
              lines:
                - { id: book, amount: '${ data.price }', quantity: '${ data.quantity }' }
                - { id: post, amount: 300, kind: shipping }
                - id: code
                  amount: '${ has(data.code) ? data.codes[data.code] : 0 }'
                  of: [book]
                  from: platform
                  to: buyer
                - { id: cut, percent: 12, of: [book], from: seller, to: platform, kind: commission }
        goToState: paying
  - name: paying
    on:
      - { event: pay, by: [buyer], actions: [{ use: chargeBuyer, onError: paying }], goToState: paid }
      - { after: PT15M, goToState: unpaid }
  - name: paid
    on:
      - { event: send, by: [seller], actions: [commitStock], goToState: sent }
      - { event: out-of-print, by: [seller], goToState: refunded }
      - { after: P5D, goToState: refunded }
  - name: sent
    on:
      - { event: received, by: [buyer], goToState: kept }
      - event: torn
        accepts: { torn: integer }
        if: event.torn >= 1 && event.torn <= data.quantity
        actions: [{ use: refundBuyer, with: { lines: { book: '${ event.torn }' } } }]
        goToState: kept
      - { after: P12D, goToState: kept }
  - { name: kept, actions: [payOutSeller] }
  - { name: refunded, actions: [refundBuyer], outcome: cancelled }
  - { name: unpaid, outcome: cancelled }
