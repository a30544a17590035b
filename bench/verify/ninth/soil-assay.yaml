# A laboratory tests a farm's soil samples. A courier collects them, and spoiled samples are refunded.
processId: soil-assay
itemId: soil-report
itemName: Soil report
initialState: ordering
initialStateData: { price: 2800, currency: EUR, spoiled: 0, returned: 0 }
roles: [buyer, seller, courier]
fields:
  price: { type: money, label: Price of a sample }
  currency: string
  paymentMethod: string
  samples: { type: integer, min: 1, max: 40 }
  voucher: [SPRING, MEMBER]
  spoiled: { type: integer, min: 0 }
  returned: integer
show:
  buyer: [price, currency, samples, spoiled, lines, clientSecret]
  seller: [samples, spoiled]
promises:
  - { name: nothing stays in the deal, atEnd: 'money.balance == 0' }
states:
  - name: ordering
    on:
      - { event: choose, by: [buyer], accepts: [samples, 'voucher?'], goToState: basket }
      - { after: P7D, goToState: dropped }

  - name: basket
    actions:
      - use: setLines
        with:
          lines:
            - { id: assay, amount: '${ data.price }', quantity: '${ data.samples }' }
            - { id: pickup, amount: 1200, to: courier, kind: shipping }
            - { id: voucher, percent: '${ has(data.voucher) ? 10 : 0 }', of: [assay], from: seller, to: buyer, kind: discount }
            - { id: cut, percent: 12, of: [assay], from: seller, to: platform, kind: commission }
    on:
      - event: pay
        by: [buyer]
        accepts: ['paymentMethod?']
        actions: [{ use: chargeBuyer, onError: basket }]
        goToState: pickup
      - { event: change, by: [buyer], goToState: ordering }
      - { after: P2D, goToState: dropped }

  - name: pickup
    on:
      - { event: collected, by: [courier], goToState: in-transit }
      - { event: cancel, by: [buyer], goToState: refunded }
      - { after: P10D, goToState: refunded }

  - name: in-transit
    on:
      - event: received
        by: [seller]
        actions: [{ use: payOutSeller, with: { to: courier } }]
        goToState: at-lab
      - { after: P5D, goToState: refunded }

  - name: at-lab
    on:
      - event: report-spoiled
        by: [seller]
        accepts: { spoiled: { type: integer, min: 1 } }
        if: event.spoiled <= data.samples && data.spoiled == 0
        goToState: spoilage
      - { event: results, by: [seller], actions: [deliverItemToBuyer], goToState: reported }
      - { after: P21D, goToState: untested }

  - name: spoilage
    on:
      - { event: confirm-spoiled, if: data.spoiled == data.samples, goToState: untested }
      - event: confirm-spoiled
        actions:
          - { use: refundBuyer, with: { lines: { assay: '${ data.spoiled }' } } }
          - { use: set, with: { returned: '${ data.spoiled }' } }
        goToState: at-lab
      - { event: overrule, actions: [{ use: set, with: { spoiled: 0 } }], goToState: at-lab }

  - name: reported
    on:
      - { event: challenge, by: [buyer], if: visits.reported == 1, goToState: retest }
      - { after: P7D, goToState: done }

  - name: retest
    on:
      - { event: results, by: [seller], goToState: reported }
      - { after: P14D, actions: [revokeItem], goToState: untested }

  - name: untested
    description: The courier keeps the fare.
    actions: [{ use: refundBuyer, with: { lines: { assay: '${ data.samples - data.returned }' } } }]
    outcome: failed

  - { name: done, actions: [payOutSeller] }
  - { name: refunded, actions: [refundBuyer], outcome: cancelled }
  - { name: dropped, outcome: cancelled }
