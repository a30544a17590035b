# A workshop restores one piece. The two sides haggle, the owner pays 30% in advance,
# and the rest is held on the card once the work has been seen.
processId: furniture-restoration
itemId: restoration
itemName: Restoration of one piece of furniture
roles: [buyer, seller]
fields:
  price: { type: money, min: 5000, max: 900000, label: Price of the work }
  offer: { type: money, min: 5000, label: Your counter-offer }
  extra: { type: money, min: 500, max: 100000, label: Cost of the extra work }
  note: { type: string, max: 500 }
  currency: string
  paymentMethod: string
  counters: integer
  reworks: integer
  postponed: integer
  handOverBy: time
initialState: enquiry
initialStateData: { currency: GBP, counters: 0, reworks: 0, postponed: 0 }
show:
  buyer: [price, offer, extra, note, currency, handOverBy]
  seller: [price, offer, extra, note, currency, handOverBy]
promises:
  - name: the owner never pays more than was agreed
    always: '!has(data.price) || money.captured + money.authorized <= data.price'
  - name: a piece goes home only when it is paid in full
    atEnd: '!has(data.itemDeliveryStatus) || money.captured == data.price'
states:
  - name: enquiry
    on:
      - { event: quote, by: [seller], accepts: [price, 'note?'], goToState: quoted }
      - { after: P7D, goToState: lapsed }

  - name: quoted
    description: The first quote, and one more for each of three counter-offers.
    maxVisits: 4
    on:
      - { event: accept, by: [buyer], goToState: agreed }
      - event: counter
        by: [buyer]
        accepts: [offer, 'note?']
        if: data.counters < 3 && event.offer < data.price
        actions: [{ use: set, with: { counters: '${ data.counters + 1 }' } }]
        goToState: countered
      - { after: P14D, goToState: lapsed }

  - name: countered
    on:
      - { event: take-offer, by: [seller], actions: [{ use: set, with: { price: '${ data.offer }' } }], goToState: agreed }
      - { event: quote, by: [seller], accepts: [price, 'note?'], goToState: quoted }
      - { after: P3D, goToState: quoted }

  - name: agreed
    on:
      - event: pay-advance
        by: [buyer]
        accepts: ['paymentMethod?']
        actions: [{ use: chargeBuyer, with: { amount: '${ percent(data.price, 30) }' }, onError: agreed }]
        goToState: in-workshop
      - { after: P5D, goToState: lapsed }

  - name: in-workshop
    on:
      - { event: finish, by: [seller], goToState: inspection }
      - event: propose-extra
        by: [seller]
        accepts: [extra, note]
        if: data.price + event.extra <= 900000
        goToState: extra-proposed
      - { event: give-up, by: [seller], goToState: refunded }
      - { after: P60D, since: "${ entered['in-workshop'] }", goToState: refunded }

  - name: extra-proposed
    on:
      - event: approve-extra
        by: [buyer]
        actions: [&add-extra { use: set, with: { price: '${ data.price + data.extra }' } }]
        goToState: in-workshop
      - { event: refuse-extra, by: [buyer], goToState: in-workshop }
      - { after: P4D, goToState: in-workshop }

  - name: inspection
    on:
      - { event: approve, by: [buyer], goToState: securing }
      - event: ask-rework
        by: [buyer]
        accepts: [note]
        if: data.reworks < 2
        actions: [{ use: set, with: { reworks: '${ data.reworks + 1 }' } }]
        goToState: rework
      - { after: P7D, goToState: securing }

  - name: rework
    on:
      - { event: finish, by: [seller], goToState: inspection }
      - { after: P21D, goToState: refunded }

  - name: securing
    actions:
      - { use: authorizePayment, with: { amount: '${ data.price - money.captured }' }, onError: balance-due }
      - { use: set, with: { handOverBy: "${ later(now, 'P2D') }" } }
    transition: { elseState: ready }

  - name: balance-due
    actions: [voidPayment, { use: notify, with: { to: buyer, topic: card-declined } }]
    on:
      - { event: pay-balance, by: [buyer], accepts: ['paymentMethod?'], goToState: securing }
      - { after: P30D, since: "${ entered['balance-due'] }", goToState: forfeited }

  - name: ready
    label: Ready to collect
    on:
      - event: hand-over
        by: [seller]
        actions: [{ use: capturePayment, onError: balance-due }, deliverItemToBuyer]
        goToState: settled
      - event: postpone
        by: [buyer]
        if: data.postponed < 2
        actions:
          - { use: set, with: { postponed: '${ data.postponed + 1 }', handOverBy: "${ later(data.handOverBy, 'P1D') }" } }
      - { at: '${ data.handOverBy }', actions: [{ use: capturePayment, onError: balance-due }], goToState: in-storage }

  - name: in-storage
    on:
      - { event: hand-over, by: [seller], actions: [deliverItemToBuyer], goToState: settled }
      - { after: P90D, goToState: settled }

  - name: settled
    actions: [{ use: takeFee, with: { amount: '${ percent(money.balance, 8) }' } }, payOutSeller]

  - name: forfeited
    description: The workshop keeps the advance, and the piece.
    actions: [payOutSeller]
    outcome: failed

  - { name: refunded, actions: [refundBuyer], outcome: cancelled }
  - { name: lapsed, outcome: cancelled }
