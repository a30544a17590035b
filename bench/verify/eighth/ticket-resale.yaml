# One fan sells a ticket to another, for at most a tenth over its face value.
# The money stays in escrow until two days after the show. In a dispute the two may settle, or else staff decide.
processId: ticket-resale
itemId: ticket
itemName: Resale ticket
roles: [buyer, seller]
fields:
  faceValue: { type: money, min: 1000, max: 50000 }
  price: { type: money, min: 500 }
  currency: string
  paymentMethod: string
  showAt: time
  transfers: integer
  reason: [refused-at-door, wrong-seat]
  giveBack: { type: money, min: 1, label: Partial refund }
  proposedBy: string
accepts: ['faceValue?']
initialState: draft
initialStateData: { faceValue: 8000, price: 8000, currency: USD, transfers: 0 }
show:
  buyer: [faceValue, price, currency, showAt, giveBack, proposedBy, clientSecret]
  seller: [faceValue, price, currency, showAt, reason, giveBack, proposedBy]
states:
  - name: draft
    on:
      - event: list
        by: [seller]
        accepts: [price, showAt]
        if: event.price <= percent(data.faceValue, 110) && event.showAt > later(now, 'P1D') && event.showAt < later(now, 'P1Y')
        goToState: listed

  - name: listed
    on:
      - { event: reprice, by: [seller], accepts: [price], if: 'event.price <= percent(data.faceValue, 110)' }
      - { event: grab, by: [buyer], actions: [{ use: reserveStock, onError: listed }], goToState: checkout }
      - { event: withdraw, by: [seller], goToState: unsold }

  - name: checkout
    on:
      - { event: pay, by: [buyer], accepts: ['paymentMethod?'], actions: [{ use: authorizePayment, onError: checkout }], goToState: transferring }
      - { after: PT10M, actions: [releaseStock], goToState: listed }

  - name: transferring
    label: The seller is sending the ticket
    on:
      - event: sent
        by: [seller]
        actions: [{ use: set, with: { transfers: '${ data.transfers + 1 }' } }]
        goToState: checking
      - { event: withdraw, by: [seller], goToState: unsold }
      - { after: P1D, goToState: unsold }

  - name: checking
    label: Check your ticket
    on:
      - { event: got-it, by: [buyer], goToState: capturing }
      - { event: not-here, by: [buyer], if: data.transfers < 3, goToState: transferring }
      - { event: not-here, by: [buyer], goToState: unsold }
      - { after: PT12H, goToState: capturing }

  - name: capturing
    actions: [{ use: capturePayment, onError: unsold }, deliverItemToBuyer]
    transition: { elseState: in-escrow }

  - name: in-escrow
    on:
      - { event: postponed, accepts: [showAt], if: event.showAt > data.showAt }
      - { event: show-cancelled, actions: [revokeItem], goToState: refunded }
      - { event: dispute, by: [buyer], accepts: [reason], if: now >= data.showAt, goToState: disputed }
      - { after: P2D, since: '${ data.showAt }', goToState: released }

  - name: disputed
    actions: [{ use: notify, with: { to: seller, topic: disputed, data: { reason: '${ data.reason }' } } }]
    on:
      - event: propose
        by: [buyer, seller]
        accepts: [giveBack]
        if: event.giveBack < data.price
        actions: [{ use: set, with: { proposedBy: '${ message.from }' } }]
      - event: agree
        by: [buyer, seller]
        if: has(data.proposedBy) && data.proposedBy != message.from
        goToState: splitting
      - { event: concede, by: [seller], actions: [revokeItem], goToState: refunded }
      - { after: P5D, goToState: with-staff }

  - name: with-staff
    description: If staff have not decided in two weeks, the buyer wins.
    on:
      - { event: for-seller, goToState: released }
      - { event: split, accepts: [giveBack], if: event.giveBack < data.price, goToState: splitting }
      - { event: for-buyer, actions: [revokeItem], goToState: refunded }
      - { after: P14D, actions: [revokeItem], goToState: refunded }

  - name: splitting
    actions: [{ use: refundBuyer, with: { amount: '${ data.giveBack }' } }]
    transition: { elseState: released }

  - name: released
    description: The fee is a tenth, and at least 2.00 where that much is left.
    actions:
      - { use: takeFee, with: { amount: '${ min([money.balance, max([200, percent(money.balance, 10)])]) }' } }
      - payOutSeller

  - { name: refunded, outcome: cancelled, actions: [refundBuyer] }
  - { name: unsold, outcome: cancelled }
