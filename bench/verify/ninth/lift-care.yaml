# A year's maintenance of a building's lifts, paid each quarter. The firm is paid once it has made its visit.
processId: lift-care
itemId: lift-cover
itemName: Lift maintenance
initialState: survey
initialStateData: { price: 45000, currency: EUR, quarter: 0, outages: 0, leaving: false }
roles: [buyer, seller]
fields:
  price: { type: money, label: One lift for a quarter }
  currency: string
  paymentMethod: string
  lifts: { type: integer, min: 1, max: 8 }
  extra: { type: integer, min: 1, max: 4 }
  quarter: integer
  outages: integer
  leaving: boolean
show:
  buyer: [price, currency, lifts, quarter, outages, leaving, clientSecret]
  seller: [price, currency, lifts, quarter, outages]
promises:
  - { name: a contract has at most four quarters, always: 'data.quarter <= 4' }
states:
  - name: survey
    on:
      - { event: propose, by: [seller], accepts: [lifts], goToState: proposed }
      - { after: P30D, goToState: declined }

  - name: proposed
    on:
      - event: sign
        by: [buyer]
        accepts: ['paymentMethod?']
        actions: [{ use: chargeBuyer, with: { amount: '${ data.lifts * data.price }' }, onError: proposed }]
        goToState: opening
      - { after: P21D, goToState: declined }

  - name: opening
    actions:
      - { use: set, with: { quarter: '${ data.quarter + 1 }', outages: 0 } }
      - deliverItemToBuyer
    transition: { elseState: visit-due }

  - name: visit-due
    on:
      - { event: serviced, by: [seller], goToState: covered }
      - { after: P30D, actions: [refundBuyer], goToState: terminated }

  - name: covered
    description: Each of a quarter's first three outages gives a tenth of one lift's price back.
    on:
      - event: outage
        if: data.outages < 3
        actions:
          - { use: refundBuyer, with: { amount: '${ percent(data.price, 10) }' } }
          - { use: set, with: { outages: '${ data.outages + 1 }' } }
      - { event: ask-extra, by: [buyer], accepts: [extra], if: data.lifts + event.extra <= 8, goToState: extending }
      - { event: give-notice, by: [buyer], actions: [{ use: set, with: { leaving: true } }] }
      - { after: "${ 'P' + string(data.quarter * 3) + 'M' }", since: '${ entered.opening }', goToState: closing }

  - name: extending
    on:
      - event: add-lifts
        by: [seller]
        actions:
          - { use: chargeBuyer, with: { amount: '${ percent(data.extra * data.price, 50) }' }, onError: covered }
          - { use: set, with: { lifts: '${ data.lifts + data.extra }' } }
        goToState: covered
      - { after: P5D, goToState: covered }

  - name: closing
    actions: [{ use: takeFee, with: { amount: '${ percent(money.balance, 8) }' } }, payOutSeller]
    transition:
      cases:
        - { if: data.leaving || data.quarter >= 4, goToState: expired }
      elseState: billing

  - name: billing
    actions: [{ use: chargeBuyer, with: { amount: '${ data.price * data.lifts }' }, onError: arrears }]
    transition: { elseState: opening }

  - name: arrears
    on:
      - { event: new-card, by: [buyer], accepts: [paymentMethod], if: visits.arrears < 6, goToState: billing }
      - { after: P10D, goToState: terminated }

  - { name: expired, actions: [revokeItem] }
  - { name: terminated, actions: [revokeItem], outcome: failed }
  - { name: declined, outcome: cancelled }
