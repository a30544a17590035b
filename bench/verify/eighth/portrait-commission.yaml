# A portrait in oils. Client and artist haggle, 30% is paid before the sketch, and the rest before the painting.
# Two revisions of the sketch are free, and three more can be bought.
processId: portrait-commission
itemId: portrait
itemName: Portrait in oils
roles: [buyer, seller]
fields:
  price: { type: money, label: Agreed price }
  currency: string
  paymentMethod: string
  offer: { type: money, min: 5000, max: 500000 }
  revisions: integer
  revisionFee: money
  extras: { type: money, label: Paid for further revisions }
  note: { type: string, max: 500 }
  award: { type: money, label: Refund awarded }
initialState: enquiry
initialStateData: { price: 30000, currency: EUR, revisions: 0, revisionFee: 2500, extras: 0 }
show:
  buyer: [price, currency, offer, revisions, revisionFee, extras, clientSecret]
  seller: [price, currency, offer, revisions, extras, note]
promises:
  - { name: the client pays only what was agreed, always: 'money.captured <= data.price + data.extras' }
  - { name: two revisions are free, always: 'data.revisions > 2 || data.extras == 0' }
states:
  - name: enquiry
    on:
      - { event: make-offer, by: [buyer], accepts: [offer], goToState: artist-turn }
      - { after: P14D, goToState: lapsed }

  - name: artist-turn
    label: Waiting for the artist
    maxVisits: 4
    on:
      - event: accept
        by: [seller]
        actions: [&agree { use: set, with: { price: '${ data.offer }' } }]
        goToState: advance-due
      - { event: counter, by: [seller], accepts: [offer], if: event.offer > data.offer, goToState: client-turn }
      - { event: walk-away, by: [buyer, seller], goToState: lapsed }
      - { after: P5D, goToState: lapsed }

  - name: client-turn
    label: Waiting for the client
    on:
      - event: accept
        by: [buyer]
        accepts: ['paymentMethod?']
        actions:
          - *agree
          - { use: chargeBuyer, with: { amount: '${ percent(data.price, 30) }' }, onError: advance-due }
        goToState: sketching
      - event: counter
        by: [buyer]
        accepts: [offer]
        if: event.offer < data.offer && visits['artist-turn'] < 4
        goToState: artist-turn
      - { event: walk-away, by: [buyer, seller], goToState: lapsed }
      - { after: P5D, goToState: lapsed }

  - name: advance-due
    on:
      - event: pay-advance
        by: [buyer]
        accepts: ['paymentMethod?']
        actions: [{ use: chargeBuyer, with: { amount: '${ percent(data.price, 30) }' }, onError: advance-due }]
        goToState: sketching
      - { after: P3D, goToState: lapsed }

  - name: sketching
    on:
      - { event: show-sketch, by: [seller], goToState: reviewing }
      - { after: P21D, goToState: refunded }

  - name: reviewing
    label: The sketch is ready
    on:
      - { event: approve, by: [buyer], goToState: balance-due }
      - event: revise
        by: [buyer]
        accepts: [note]
        if: data.revisions < 2
        goToState: revising
      - event: revise
        by: [buyer]
        accepts: [note]
        if: data.revisions < 5
        actions:
          - { use: set, with: { extras: '${ data.extras + data.revisionFee }' } }
          - { use: chargeBuyer, with: { amount: '${ data.revisionFee }' }, onError: reviewing }
        goToState: revising
      - { after: P7D, goToState: balance-due }

  - name: revising
    maxVisits: 5
    actions:
      - { use: set, with: { revisions: '${ data.revisions + 1 }' } }
      - { use: notify, with: { to: seller, topic: changes-wanted, data: { note: '${ data.note }' } } }
    on:
      - { event: show-sketch, by: [seller], goToState: reviewing }
      - { after: P10D, goToState: refunded }

  - name: balance-due
    on:
      - event: pay-balance
        by: [buyer]
        accepts: ['paymentMethod?']
        actions:
          - use: chargeBuyer
            with: { amount: '${ data.price - percent(data.price, 30) }' }
            onError: balance-due
        goToState: painting
      - { after: P14D, goToState: forfeited }

  - name: painting
    on:
      - { event: hand-over, by: [seller], actions: [deliverItemToBuyer], goToState: delivered }
      - { after: P60D, goToState: refunded }

  - name: delivered
    on:
      - { event: complain, by: [buyer], accepts: [note], goToState: disputed }
      - { after: P7D, goToState: settled }

  - name: disputed
    description: An award of everything means that the painting goes back.
    on:
      - { event: rule, accepts: [award], if: event.award >= money.balance, actions: [revokeItem], goToState: refunded }
      - event: rule
        accepts: [award]
        actions: [{ use: refundBuyer, with: { amount: '${ data.award }' } }]
        goToState: settled
      - { after: P30D, goToState: settled }

  - name: settled
    actions: [{ use: takeFee, with: { amount: '${ percent(money.balance, 15) }' } }, payOutSeller]

  - name: forfeited
    description: The artist keeps what was paid for the sketches, with no commission.
    outcome: cancelled
    actions: [{ use: payOutSeller }]

  - { name: refunded, outcome: cancelled, actions: [refundBuyer] }
  - { name: lapsed, outcome: cancelled }
