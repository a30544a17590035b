processId: web-hosting
itemId: hosting
itemName: Web hosting
initialState: picking
initialStateData: { currency: EUR, plans: { basic: 500, pro: 1500 }, tries: 0, leaving: false }
states:
  - name: picking
    on:
      - { event: start, by: [buyer], accepts: { plan: [basic, pro], domain: string }, goToState: first-bill }
      - { after: P7D, goToState: never }
  - name: first-bill
    actions:
      - { use: chargeBuyer, with: { amount: '${ data.plans[data.plan] }' }, onError: picking }
      - { use: createSite, with: { domain: '${ data.domain }' }, onError: never }
    transition: { elseState: live }
  - name: live
    actions: [deliverItemToBuyer, { use: set, with: { tries: 0 } }]
    on:
      - event: upgrade
        by: [buyer]
        if: data.plan == 'basic'
        actions:
          - { use: chargeBuyer, with: { amount: '${ data.plans.pro - data.plans.basic }' }, onError: live }
          - { use: set, with: { plan: pro } }
      - { event: leave, by: [buyer], actions: [{ use: set, with: { leaving: true } }] }
      - { after: P1M, goToState: month-over }
  - name: month-over
    transition:
      cases: [{ if: data.leaving, goToState: closed }]
      elseState: renewing
  - name: renewing
    actions: [{ use: chargeBuyer, with: { amount: '${ data.plans[data.plan] }' }, onError: dunning }]
    transition: { elseState: live }
  - name: dunning
    actions:
      - { use: notify, with: { to: buyer, topic: "${ ['reminder', 'warning', 'last-call'][data.tries] }" } }
      - { use: set, with: { tries: '${ data.tries + 1 }' } }
    on:
      - { after: P3D, if: data.tries < 3, goToState: renewing }
      - { after: P7D, goToState: closed }
  - { name: closed, actions: [revokeItem] }
  - { name: never, outcome: cancelled }
