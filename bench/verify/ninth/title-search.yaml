# A search of a property's title. A summary is free, the full report is paid for, and old deeds cost extra.
processId: title-search
itemId: title-report
itemName: Title report
initialState: requested
initialStateData: { price: 18000, currency: USD, archiveFee: 0, credit: 0 }
roles: [buyer, seller]
fields:
  price: money
  currency: string
  paymentMethod: string
  parcel: string
  closing: { type: integer, min: 2, max: 30, label: Days until closing }
  archiveFee: money
  credit: money
show:
  buyer: [price, currency, parcel, archiveFee, credit, clientSecret]
  seller: [parcel, closing, archiveFee, credit]
promises:
  - { name: credits never pass half the price, always: 'data.credit * 2 <= data.price' }
states:
  - name: requested
    on:
      - { event: look-up, by: [buyer], accepts: [parcel], actions: [deliverItemSampleToBuyer], goToState: summary }
      - { after: P7D, goToState: closed }

  - name: summary
    on:
      - event: order
        by: [buyer]
        accepts: ['closing?', 'paymentMethod?']
        actions: [{ use: authorizePayment, onError: summary }]
        goToState: searching
      - { after: P14D, goToState: closed }

  - name: searching
    on:
      - { event: file-report, by: [seller], actions: [{ use: capturePayment, onError: closed }], goToState: issued }
      - event: need-archive
        by: [seller]
        accepts: { archiveFee: { type: money, min: 1000, max: 20000 } }
        goToState: archive-asked
      - { after: "${ has(data.closing) && data.closing < 4 ? 'P2D' : 'P4D' }", goToState: closed }

  - name: archive-asked
    on:
      - event: allow-archive
        by: [buyer]
        actions:
          - { use: capturePayment, onError: closed }
          - { use: chargeBuyer, with: { amount: '${ data.archiveFee }' }, onError: closed }
        goToState: in-archive
      - { event: stop, by: [buyer], goToState: closed }
      - { after: P2D, goToState: closed }

  - name: in-archive
    on:
      - { event: file-report, by: [seller], goToState: issued }
      - { after: P30D, actions: [refundBuyer], goToState: closed }

  - name: issued
    actions: [deliverItemToBuyer]
    on:
      - { event: flag-error, by: [buyer], goToState: correcting }
      - { after: P10D, goToState: final }

  - name: correcting
    on:
      - { event: file-report, by: [seller], if: visits.correcting <= 2, goToState: crediting }
      - { event: dismiss, goToState: final }
      - { after: P5D, goToState: withdrawn }

  - name: crediting
    description: Each corrected error gives a fifth of the price back.
    actions:
      - { use: refundBuyer, with: { amount: '${ percent(data.price, 20) }' } }
      - { use: set, with: { credit: '${ data.credit + percent(data.price, 20) }' } }
    transition: { elseState: issued }

  - name: final
    actions: [{ use: takeFee, with: { amount: '${ percent(money.balance, 25) }' } }, payOutSeller]

  - { name: withdrawn, actions: [revokeItem, refundBuyer], outcome: failed }
  - { name: closed, outcome: cancelled }
