# An allotment plot, let by the year. The key deposit comes back when the plot is left tidy.
processId: allotment
itemId: plot
itemName: Allotment plot
initialState: waiting-list
initialStateData: { price: 6000, keyDeposit: 2500, currency: GBP, years: 0, warnings: 0 }
roles: [buyer, seller]
fields:
  price: { type: money, label: Yearly rent }
  keyDeposit: money
  currency: string
  paymentMethod: string
  years: integer
  warnings: integer
  clearing: { type: money, label: Cost of clearing the plot }
show:
  buyer: [price, keyDeposit, currency, years, clearing, clientSecret]
promises:
  - name: no year costs more than the rent
    always: 'money.captured - money.refunded <= data.keyDeposit + data.years * data.price'
states:
  - name: waiting-list
    on:
      - { event: offer-plot, actions: [{ use: reserveStock, onError: waiting-list }], goToState: offered }
      - { event: withdraw, by: [buyer], goToState: withdrawn }

  - name: offered
    on:
      - event: take
        by: [buyer]
        accepts: ['paymentMethod?']
        actions:
          - { use: chargeBuyer, with: { as: key, amount: '${ data.keyDeposit }' }, onError: offered }
          - { use: chargeBuyer, with: { as: rent }, onError: offered }
          - deliverItemToBuyer
        goToState: rent-paid
      - { event: pass, by: [buyer], actions: [releaseStock], goToState: waiting-list }
      - { after: P21D, goToState: withdrawn }

  - name: rent-paid
    actions:
      - { use: set, with: { years: '${ data.years + 1 }' } }
      - { use: takeFee, with: { amount: 400, kind: insurance } }
      - { use: payOutSeller, with: { amount: '${ money.balance - data.keyDeposit }' } }
    transition: { elseState: tenancy }

  - name: tenancy
    on:
      - { event: give-notice, by: [buyer], goToState: inspection }
      - { event: warn, actions: [{ use: set, with: { warnings: '${ data.warnings + 1 }' } }] }
      - { when: data.warnings >= 3, goToState: evicted }
      - { after: P1Y, goToState: renewing }

  - name: renewing
    description: From the third renewal on, the rent is a tenth less.
    actions:
      - use: chargeBuyer
        with: { as: rent, amount: '${ data.years >= 3 ? percent(data.price, 90) : data.price }' }
        onError: arrears
    transition: { elseState: rent-paid }

  - name: arrears
    actions: [{ use: notify, with: { to: buyer, topic: rent-overdue } }]
    on:
      - event: pay-rent
        by: [buyer]
        accepts: ['paymentMethod?']
        actions: [{ use: chargeBuyer, with: { as: rent }, onError: arrears }]
        goToState: rent-paid
      - { after: P40D, goToState: evicted }

  - name: inspection
    actions: [revokeItem, releaseStock]
    on:
      - { event: tidy, by: [seller], goToState: returned }
      - { event: overgrown, by: [seller], accepts: [clearing], goToState: contested }
      - { after: P28D, goToState: returned }

  - name: contested
    on:
      - event: accept-cost
        by: [buyer, platform]
        actions: [{ use: payOutSeller, with: { amount: '${ min([data.clearing, data.keyDeposit]) }' } }]
        goToState: returned
      - { after: P30D, goToState: returned }

  - name: returned
    actions: [{ use: refundBuyer, with: { payment: key } }]

  - { name: evicted, actions: [revokeItem, releaseStock, payOutSeller], outcome: failed }
  - { name: withdrawn, outcome: cancelled }
