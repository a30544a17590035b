# A mason's headstone. Three tenths are paid on ordering, and the rest before the stone is fixed.
processId: headstone
itemId: headstone
itemName: Carved headstone
initialState: enquiry
initialStateData: { currency: GBP, permitFee: 4500 }
roles: [buyer, seller]
fields:
  price: money
  offer: money
  permitFee: money
  currency: string
  paymentMethod: string
  inscription: string
  verse: string
show:
  buyer: [price, offer, currency, inscription, verse, clientSecret]
  seller: [price, offer, currency, inscription, verse]
states:
  - name: enquiry
    on:
      - { event: quote, by: [seller], accepts: { price: { type: money, min: 20000 } }, goToState: quoted }
      - { after: P14D, goToState: closed }

  - name: quoted
    on:
      - event: order
        by: [buyer]
        accepts: [inscription, 'verse?', 'paymentMethod?']
        actions:
          - { use: chargeBuyer, with: { as: deposit, amount: '${ percent(data.price, 30) }' }, onError: quoted }
        goToState: permit
      - event: counter
        by: [buyer]
        accepts: [offer]
        if: event.offer >= 15000 && event.offer < data.price && visits.quoted < 3
        goToState: countered
      - { after: P30D, goToState: closed }

  - name: countered
    on:
      - { event: agree, by: [seller], actions: [{ use: set, with: { price: '${ data.offer }' } }], goToState: quoted }
      - { event: refuse, by: [seller], goToState: quoted }
      - { after: P7D, goToState: quoted }

  - name: permit
    description: The cemetery's fee is spent whether or not it says yes.
    actions: [{ use: takeFee, with: { amount: '${ data.permitFee }', kind: permit } }]
    on:
      - { event: permit-granted, goToState: proofing }
      - { event: permit-refused, actions: [refundBuyer], goToState: closed }
      - { after: P90D, actions: [refundBuyer], goToState: closed }

  - name: proofing
    maxVisits: 4
    actions:
      - use: notify
        with:
          to: seller
          topic: draw-proof
          data: { text: "${ data.inscription + (has(data.verse) ? ' / ' + data.verse : '') }" }
    on:
      - { event: approve, by: [buyer], goToState: carving }
      - { event: amend, by: [buyer], accepts: [inscription], if: visits.proofing < 4, goToState: proofing }
      - { after: P60D, actions: [refundBuyer], goToState: closed }

  - name: carving
    on:
      - { event: carved, by: [seller], goToState: collecting }
      - { after: P120D, actions: [returnFee, refundBuyer], goToState: closed }

  - name: collecting
    actions:
      - { use: chargeBuyer, with: { amount: '${ data.price - money.captured }' }, onError: overdue }
    transition: { elseState: fixing }

  - name: overdue
    on:
      - event: pay
        by: [buyer]
        accepts: ['paymentMethod?']
        actions: [{ use: chargeBuyer, with: { amount: '${ data.price - money.captured }' }, onError: overdue }]
        goToState: fixing
      - { after: P45D, goToState: forfeited }

  - name: fixing
    on:
      - { event: fixed, by: [seller], actions: [deliverItemToBuyer], goToState: standing }
      - { event: call-off, actions: [returnFee, refundBuyer], goToState: closed }

  - name: standing
    actions: [{ use: takeFee, with: { amount: '${ percent(data.price, 5) }' } }, payOutSeller]

  - { name: forfeited, actions: [payOutSeller], outcome: failed }
  - { name: closed, outcome: cancelled }
