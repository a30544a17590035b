processId: house-move
itemId: removal
itemName: House removal
initialState: enquiring
roles: [buyer, seller, agent]
initialStateData: { currency: EUR, hourly: 9000, agentPercent: 5 }
states:
  - name: enquiring
    on:
      - {
          event: estimate,
          by: [seller],
          accepts: { hours: { type: integer, min: 2, max: 16 }, day: time },
          if: event.day > now,
          goToState: estimated,
        }
      - { after: P10D, goToState: off }
  - name: estimated
    on:
      - event: confirm
        by: [buyer]
        actions: [{ use: chargeBuyer, with: { amount: '${ data.hourly * data.hours }' }, onError: estimated }]
        goToState: planned
      - { at: '${ data.day }', goToState: off }
  - name: planned
    on:
      - { event: moved, by: [seller], accepts: { overtime: { type: integer, min: 0, max: 6 } }, goToState: agreeing }
      - { event: cancel, by: [seller], goToState: refunded }
      - { after: P2D, since: '${ data.day }', goToState: refunded }
  - name: agreeing
    on:
      - event: agree
        by: [buyer]
        actions: [{ use: chargeBuyer, with: { amount: '${ data.hourly * data.overtime }' }, onError: agreeing }]
        goToState: sharing
      - {
          event: damage,
          by: [buyer],
          accepts: { claim: { type: money, min: 1 } },
          if: event.claim <= money.balance,
          goToState: claimed,
        }
      - { after: P5D, goToState: sharing }
  - name: claimed
    on:
      - {
          event: admit,
          by: [seller],
          actions: [{ use: refundBuyer, with: { amount: '${ data.claim }' } }],
          goToState: sharing,
        }
      - { event: contest, by: [seller], goToState: ruling }
      - { after: P7D, goToState: ruling }
  - name: ruling
    actions: [{ use: notify, with: { to: platform, topic: claim } }]
    on:
      - { event: uphold, actions: [{ use: refundBuyer, with: { amount: '${ data.claim }' } }], goToState: sharing }
      - { event: dismiss, goToState: sharing }
  - name: sharing
    actions:
      - { use: payOutSeller, with: { to: agent, amount: '${ percent(money.balance, data.agentPercent) }' } }
      - payOutSeller
  - { name: refunded, actions: [refundBuyer], outcome: cancelled }
  - { name: off, outcome: cancelled }
