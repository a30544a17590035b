# An emergency locksmith. The call-out is held at once, and parts are held only when the customer agrees to them.
processId: locksmith
itemId: call-out
itemName: Emergency call-out
initialState: calling
initialStateData: { price: 9000, currency: GBP }
roles: [buyer, seller]
fields:
  price: money
  currency: string
  paymentMethod: string
  address: string
  partsCost: money
  tip: money
  award: money
show:
  buyer: [price, currency, partsCost, award, clientSecret]
  seller: [address, price, currency, partsCost, tip, award]
states:
  - name: calling
    on:
      - event: call
        by: [buyer]
        accepts: [address, 'paymentMethod?']
        actions: [{ use: authorizePayment, with: { as: visit }, onError: calling }]
        goToState: dispatching
      - { after: PT1H, goToState: cancelled }

  - name: dispatching
    on:
      - { event: set-off, by: [seller], goToState: en-route }
      - { event: cancel, by: [buyer], goToState: cancelled }
      - { after: PT2H, goToState: cancelled }

  - name: en-route
    on:
      - { event: arrive, by: [seller], goToState: on-site }
      - event: cancel
        by: [buyer]
        actions: [{ use: capturePayment, with: { payment: visit, amount: 3000 }, onError: cancelled }]
        goToState: called-off
      - { after: PT4H, goToState: cancelled }

  - name: on-site
    on:
      - event: quote-parts
        by: [seller]
        accepts: { partsCost: { type: money, min: 500, max: 60000 } }
        if: visits['on-site'] < 4
        goToState: parts-quoted
      - { event: finish, by: [seller], goToState: billing }
      - { after: P5D, since: '${ entered.dispatching }', goToState: cancelled }

  - name: parts-quoted
    on:
      - event: agree
        by: [buyer]
        accepts: ['paymentMethod?']
        actions:
          - { use: authorizePayment, with: { as: parts, amount: '${ data.partsCost }' }, onError: parts-quoted }
        goToState: fitting
      - { event: refuse, by: [buyer], goToState: on-site }
      - { after: PT12H, goToState: on-site }

  - name: fitting
    on:
      - { event: finish, by: [seller], goToState: billing-parts }
      - { at: "${ later(entered.dispatching, 'P5D') }", goToState: cancelled }

  - name: billing
    actions: [{ use: capturePayment, with: { payment: visit }, onError: cancelled }]
    transition: { elseState: finished }

  - name: billing-parts
    actions:
      - { use: capturePayment, with: { payment: visit }, onError: cancelled }
      - { use: capturePayment, with: { payment: parts }, onError: cancelled }
    transition: { elseState: finished }

  - name: finished
    on:
      - event: thank
        by: [buyer]
        accepts: ['tip?']
        actions: [{ use: chargeBuyer, with: { amount: '${ has(data.tip) ? data.tip : 0 }' }, onError: finished }]
        goToState: paid
      - { event: complain, by: [buyer], goToState: complaint }
      - { after: P3D, goToState: paid }

  - name: complaint
    on:
      - event: decide
        accepts: [award]
        if: event.award <= money.balance
        actions: [{ use: refundBuyer, with: { amount: '${ data.award }' } }]
        goToState: paid
      - { event: drop, by: [buyer], goToState: paid }
      - { after: P14D, goToState: paid }

  - name: paid
    actions: [{ use: takeFee, with: { amount: '${ min([1800, money.balance]) }' } }, payOutSeller]

  - { name: called-off, actions: [payOutSeller], outcome: cancelled }
  - { name: cancelled, outcome: cancelled }
