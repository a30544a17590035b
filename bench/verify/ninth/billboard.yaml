# A roadside panel, booked by the week and paid in advance. The owner is paid as each week ends.
processId: billboard
itemId: panel
itemName: Roadside panel
initialState: planning
initialStateData: { price: 40000, posting: 9000, currency: EUR, weeksRun: 0 }
roles: [buyer, seller]
fields:
  price: { type: money, label: Weekly rate }
  posting: { type: money, label: Cost of pasting }
  bid: money
  currency: string
  paymentMethod: string
  weeks: { type: integer, min: 1, max: 6 }
  weeksRun: integer
  brand: string
  artwork: string
show:
  buyer: [price, posting, bid, currency, weeks, weeksRun, clientSecret]
  seller: [price, bid, currency, weeks, weeksRun, artwork]
promises:
  - name: the owner is paid only for weeks that ran
    always: 'money.paidOut <= data.posting + data.weeksRun * data.price'
states:
  - name: planning
    on:
      - event: option
        by: [buyer]
        accepts: [weeks, 'brand?']
        actions: [{ use: reserveStock, onError: planning }]
        goToState: optioned
      - { after: P30D, goToState: lapsed }

  - name: optioned
    on:
      - event: book
        by: [buyer]
        accepts: ['paymentMethod?']
        actions:
          - { use: authorizePayment, with: { amount: '${ data.weeks * data.price + data.posting }' }, onError: optioned }
        goToState: copy-due
      - { event: bid, by: [buyer], accepts: [bid], if: event.bid >= 10000 && event.bid < data.price, goToState: bidding }
      - { after: P5D, goToState: lapsed }

  - name: bidding
    on:
      - { event: take-bid, by: [seller], actions: [{ use: set, with: { price: '${ data.bid }' } }], goToState: optioned }
      - { event: decline-bid, by: [seller], goToState: optioned }
      - { after: P2D, goToState: lapsed }

  - name: copy-due
    on:
      - { event: submit, by: [buyer], accepts: [artwork], goToState: vetting }
      - { after: P2D, goToState: lapsed }

  - name: vetting
    on:
      - { event: approve, by: [seller], actions: [{ use: capturePayment, onError: lapsed }], goToState: pasting }
      - { event: reject, by: [seller], if: "visits['copy-due'] < 2", goToState: copy-due }
      - { event: reject, by: [seller], goToState: lapsed }
      - { after: P1D, goToState: lapsed }

  - name: pasting
    on:
      - event: pasted
        by: [seller]
        actions: [deliverItemToBuyer, { use: payOutSeller, with: { amount: '${ data.posting }' } }]
        goToState: showing
      - { after: P10D, actions: [refundBuyer], goToState: lapsed }

  - name: showing
    on:
      - { event: report-damage, by: [buyer], goToState: damaged }
      - { after: P1W, goToState: week-over }

  - name: week-over
    actions:
      - { use: set, with: { weeksRun: '${ data.weeksRun + 1 }' } }
      - { use: takeFee, with: { amount: '${ percent(data.price, 15) }' } }
      - { use: payOutSeller, with: { amount: '${ data.price - percent(data.price, 15) }' } }
    transition:
      cases: [{ if: data.weeksRun >= data.weeks, goToState: finished }]
      elseState: showing

  - name: damaged
    on:
      - { event: repaired, by: [seller, platform], goToState: showing }
      - { after: P3D, goToState: cut-short }

  - name: cut-short
    actions:
      - { use: refundBuyer, with: { amount: '${ (data.weeks - data.weeksRun) * data.price }' } }
      - revokeItem
      - releaseStock
    outcome: failed

  - name: finished
    actions: [releaseStock, { use: notify, with: { to: buyer, topic: campaign-over, data: { weeks: '${ data.weeks }' } } }]

  - { name: lapsed, outcome: cancelled }
