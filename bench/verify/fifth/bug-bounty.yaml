processId: bug-bounty
itemId: bounty
itemName: Bug bounty
initialState: drafting
initialStateData: { currency: USD, shares: { low: 10, medium: 40, high: 100 } }
accepts: { price: { type: money, min: 1000 } }
states:
  - name: drafting
    on:
      - { event: fund, by: [buyer], actions: [{ use: chargeBuyer, onError: drafting }], goToState: open }
      - { after: P14D, goToState: unfunded }
  - name: open
    on:
      - { event: report, by: [seller], accepts: { summary: string }, if: visits.triage < 3, goToState: triage }
      - { after: P90D, goToState: closed }
  - name: triage
    transition:
      waitFor:
        name: assess
        by: [judge]
        accepts: { valid: boolean, severity: [low, medium, high] }
        timeout: { after: P14D, goToState: open }
      key: valid
      cases: [{ equals: true, goToState: fixing }]
      elseState: open
  - name: fixing
    actions: [{ use: set, with: { reward: '${ percent(data.price, data.shares[data.severity]) }' } }]
    on:
      - { event: fixed, by: [buyer], goToState: rewarding }
      - { after: P30D, goToState: rewarding }
  - name: rewarding
    actions:
      - { use: takeFee, with: { amount: '${ percent(data.reward, 20) }' } }
      - { use: payOutSeller, with: { amount: '${ data.reward - percent(data.reward, 20) }' } }
      - refundBuyer
  - { name: closed, actions: [refundBuyer], outcome: cancelled }
  - { name: unfunded, outcome: cancelled }
