# A contract in four milestones. Each is funded before work on it starts, and paid out when it is approved.
# The rights to the work pass to the client with the last one.
processId: freelance-milestones
itemId: brand-identity
itemName: Brand identity
roles: [buyer, seller]
fields:
  price: { type: money, label: The whole contract }
  currency: string
  paymentMethod: string
  milestones: { type: list, of: money, min: 1, max: 12 }
  done: { type: integer, min: 0 }
  revisions: { type: integer, min: 0, max: 2 }
  link: { type: string, max: 300 }
  reason: { type: string, max: 2000 }
  ask: { type: money, label: What the freelancer would settle for }
  award: { type: money, label: What the mediator gives the freelancer }
  bonus: { type: money, min: 500, max: 50000 }
initialState: proposed
initialStateData:
  price: 300000
  currency: USD
  milestones: [60000, 90000, 100000, 50000]
  done: 0
  revisions: 0
show:
  buyer: [price, currency, milestones, done, link, ask, award]
  seller: [price, currency, milestones, done, reason, ask, award]
promises:
  - name: no more than one milestone is in escrow
    always: money.balance <= max(data.milestones)
  - name: the rights pass only when the whole contract is paid
    atEnd: "!has(data.itemDeliveryStatus) || money.captured - money.refunded >= data.price"
states:
  - name: proposed
    on:
      - { event: sign, by: [seller], goToState: unfunded }
      - { after: P14D, goToState: ended-early }

  - name: unfunded
    label: Waiting for the next milestone to be funded
    on:
      - event: fund
        by: [buyer]
        accepts: ['paymentMethod?']
        actions:
          - { use: chargeBuyer, with: { amount: '${ data.milestones[data.done] }' }, onError: unfunded }
          - { use: set, with: { revisions: 0 } }
        goToState: working
      - { event: stop, by: [buyer, seller], goToState: ended-early }
      - { after: P21D, goToState: ended-early }

  - name: working
    on:
      - { event: submit, by: [seller], accepts: [link], goToState: in-review }
      - { event: resign, by: [seller], goToState: refunding }
      - { after: P30D, goToState: overdue }

  - name: overdue
    on:
      - { event: submit, by: [seller], accepts: [link], goToState: in-review }
      - { event: give-more-time, by: [buyer], goToState: working }
      - { event: stop, by: [buyer], goToState: refunding }
      - { after: P10D, goToState: refunding }

  - name: in-review
    on:
      - { event: approve, by: [buyer], goToState: releasing }
      - event: ask-changes
        by: [buyer]
        accepts: [reason]
        if: data.revisions < 2
        actions: [{ use: set, with: { revisions: '${ data.revisions + 1 }' } }]
        goToState: working
      - { event: dispute, by: [buyer], accepts: [reason], if: data.revisions >= 1, goToState: disputed }
      - { after: P7D, goToState: releasing }

  - name: releasing
    actions:
      - { use: takeFee, with: { amount: '${ percent(money.balance, 10) }' } }
      - payOutSeller
      - { use: set, with: { done: '${ data.done + 1 }' } }
    transition:
      cases: [{ if: data.done < size(data.milestones), goToState: unfunded }]
      elseState: handed-over

  - name: disputed
    on:
      - { event: offer-split, by: [seller], accepts: [ask], if: event.ask <= money.balance, goToState: split-offered }
      - { event: drop-dispute, by: [buyer], goToState: releasing }
      - { after: P5D, goToState: mediation }

  - name: split-offered
    on:
      - event: take-split
        by: [buyer]
        actions: [&pay-ask { use: payOutSeller, with: { amount: '${ data.ask }' } }]
        goToState: refunding
      - { event: refuse-split, by: [buyer], goToState: disputed }
      - { after: P3D, goToState: mediation }

  - name: mediation
    on:
      - event: rule
        accepts: [award]
        if: event.award <= money.balance
        actions: [{ use: payOutSeller, with: { amount: '${ data.award }' } }]
        goToState: refunding
      - { after: P45D, goToState: refunding }

  - name: refunding
    actions: [refundBuyer]
    transition: { elseState: ended-early }

  - name: handed-over
    actions: [deliverItemToBuyer]
    on:
      - event: add-bonus
        by: [buyer]
        accepts: [bonus]
        actions:
          - { use: chargeBuyer, with: { amount: '${ data.bonus }' }, onError: handed-over }
          - payOutSeller
        goToState: finished
      - { after: P14D, goToState: finished }

  - name: finished
  - { name: ended-early, outcome: cancelled }
