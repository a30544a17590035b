# A stallion's stud fee. A booking fee secures the place, and the rest is due once the mare is in foal.
processId: stud-service
itemId: nomination
itemName: Stallion nomination
initialState: applying
initialStateData: { price: 250000, bookingFee: 30000, keepRate: 1500, currency: EUR }
roles: [buyer, seller, vet]
fields:
  price: { type: money, label: Stud fee }
  bookingFee: money
  keepRate: { type: money, label: A day's keep }
  terms: money
  currency: string
  paymentMethod: string
  mare: string
  days: { type: integer, min: 0, max: 30 }
show:
  buyer: [price, bookingFee, keepRate, terms, currency, days, clientSecret]
  seller: [price, terms, currency, mare, days]
promises:
  - name: a mare that is not in foal costs only the booking and her keep
    atEnd: "'in-foal' in entered || money.captured - money.refunded <= data.bookingFee + 90 * data.keepRate"
  - { name: all the money is passed on, atEnd: 'money.balance == 0' }
states:
  - name: applying
    on:
      - { event: apply, by: [buyer], accepts: [mare, 'terms?'], goToState: considering }
      - { after: P30D, goToState: void }

  - name: considering
    on:
      - { event: accept-mare, by: [seller], actions: [{ use: reserveStock, onError: void }], goToState: accepted }
      - event: accept-terms
        by: [seller]
        if: has(data.terms) && data.terms >= data.bookingFee && data.terms < data.price
        actions:
          - { use: reserveStock, onError: considering }
          - { use: set, with: { price: '${ data.terms }' } }
        goToState: accepted
      - { after: P10D, goToState: void }

  - name: accepted
    on:
      - event: book
        by: [buyer]
        accepts: ['paymentMethod?']
        actions: [{ use: chargeBuyer, with: { as: booking, amount: '${ data.bookingFee }' }, onError: accepted }]
        goToState: awaiting-mare
      - { after: P7D, goToState: void }

  - name: awaiting-mare
    on:
      - { event: covered, by: [seller], accepts: [days], goToState: keep-due }
      - { event: stallion-unfit, by: [seller, vet], actions: [refundBuyer], goToState: void }
      - { after: P60D, goToState: barren }

  - name: keep-due
    on:
      - event: pay-keep
        by: [buyer]
        accepts: ['paymentMethod?']
        actions:
          - { use: chargeBuyer, with: { amount: '${ data.days * data.keepRate }' }, onError: keep-due }
          - { use: payOutSeller, with: { amount: '${ data.days * data.keepRate }' } }
        goToState: scanning
      - { after: P14D, goToState: barren }

  - name: scanning
    description: The booking covers three cycles.
    on:
      - { event: positive, by: [vet], goToState: in-foal }
      - { event: negative, by: [vet], if: visits.scanning < 3, goToState: awaiting-mare }
      - { event: negative, by: [vet], goToState: barren }
      - { after: P45D, goToState: barren }

  - name: in-foal
    actions:
      - { use: chargeBuyer, with: { as: fee, amount: '${ data.price - data.bookingFee }' }, onError: fee-overdue }
    transition: { elseState: carrying }

  - name: fee-overdue
    on:
      - { event: new-card, by: [buyer], accepts: [paymentMethod], goToState: in-foal }
      - { after: P30D, since: "${ entered['fee-overdue'] }", goToState: barren }

  - name: carrying
    description: The covering certificate is issued, and the fee waits for a live foal.
    actions: [deliverItemToBuyer]
    on:
      - { event: live-foal, by: [vet, buyer], goToState: foaled }
      - { event: slipped, by: [vet], actions: [revokeItem, { use: refundBuyer, with: { payment: fee } }], goToState: barren }
      - { after: P13M, goToState: foaled }

  - name: foaled
    actions: [{ use: takeFee, with: { amount: '${ percent(data.price, 6) }' } }, payOutSeller]

  - { name: barren, description: The stud keeps the booking fee., actions: [payOutSeller], outcome: failed }
  - { name: void, outcome: cancelled }
