processId: translation
itemId: translation
itemName: Certified translation
initialState: drafting
roles: [buyer, seller, reviewer]
initialStateData: { currency: EUR, perPage: 3500, rushPercent: 50, reviewFee: 1500 }
states:
  - name: drafting
    on:
      - event: order
        by: [buyer]
        accepts: { pages: { type: integer, min: 1, max: 200 }, 'rush?': boolean }
        actions:
          - { use: set, with: { base: '${ data.perPage * data.pages }', fast: '${ has(data.rush) && data.rush }' } }
          - { use: set, with: { total: '${ data.base + (data.fast ? percent(data.base, data.rushPercent) : 0) }' } }
          - { use: authorizePayment, with: { amount: '${ data.total }' }, onError: drafting }
        goToState: offered
  - name: offered
    on:
      - { event: take, by: [seller], actions: [capturePayment], goToState: translating }
      - { after: P2D, goToState: unplaced }
  - name: translating
    on:
      - { event: submit, by: [seller], accepts: { file: string }, goToState: reviewing }
      - { after: "${ data.fast ? 'P2D' : 'P10D' }", goToState: refunded }
  - name: reviewing
    transition:
      waitFor:
        name: verdict
        by: [reviewer]
        accepts: { score: { type: integer, min: 0, max: 10 } }
        timeout: { after: P3D, goToState: unreviewed }
      cases:
        - { if: data.score >= 7, goToState: certified }
        - { if: visits.translating < 3, goToState: translating }
      elseState: refunded
  - name: certified
    actions:
      - deliverItemToBuyer
      - { use: payOutSeller, with: { to: reviewer, amount: '${ data.reviewFee }' } }
      - { use: takeFee, with: { amount: '${ percent(money.balance, 20) }' } }
      - payOutSeller
  - name: unreviewed
    actions:
      - deliverItemToBuyer
      - { use: refundBuyer, with: { amount: '${ data.reviewFee }' } }
      - { use: takeFee, with: { amount: '${ percent(money.balance, 20) }' } }
      - payOutSeller
  - { name: refunded, actions: [refundBuyer], outcome: cancelled }
  - { name: unplaced, outcome: cancelled }
