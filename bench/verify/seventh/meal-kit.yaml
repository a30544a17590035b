# A weekly box of six meals. Each week is charged, packed, delivered and settled before the next begins.
processId: meal-kit
itemId: meal-box
itemName: Box of six meals
initialState: signing-up
initialStateData: { price: 5400, currency: EUR, failures: 0, skips: 0, skipNext: false, refundDue: 0 }
show:
  buyer: [price, currency, boxes, skipNext]
  seller: [boxes, missing]
promises:
  - { name: a card is tried at most three times in a row, always: 'data.failures <= 3' }
  - { name: at most three weeks in a row are skipped, always: 'data.skips <= 3' }
states:
  - name: signing-up
    on:
      - event: subscribe
        by: [buyer]
        accepts: { boxes: { type: integer, min: 1, max: 3 }, 'paymentMethod?': string }
        goToState: billing
      - { after: P7D, goToState: closed }

  - name: billing
    actions:
      - { use: reserveStock, with: { quantity: '${ data.boxes }' }, onError: sold-out }
      - { use: chargeBuyer, with: { amount: '${ data.price * data.boxes }' }, onError: declined }
      - { use: set, with: { failures: 0, skips: 0 } }
    transition: { elseState: packing }

  - name: sold-out
    actions: [{ use: notify, with: { to: buyer, topic: no-box-this-week } }]
    transition: { elseState: active }

  - name: declined
    actions: [{ use: set, with: { failures: '${ data.failures + 1 }' } }]
    transition:
      cases: [{ if: data.failures >= 3, goToState: lapsed }]
      elseState: past-due

  - name: past-due
    on:
      - { event: update-card, by: [buyer], accepts: { paymentMethod: string }, goToState: billing }
      - { event: cancel, by: [buyer], goToState: closed }
      - { after: P1D, goToState: billing }

  - name: packing
    on:
      - { event: dispatch, by: [seller], actions: [commitStock, deliverItemToBuyer], goToState: delivered }
      - { event: cancel, by: [buyer], actions: [refundBuyer, releaseStock], goToState: closed }
      - { after: P3D, actions: [refundBuyer, releaseStock], goToState: active }

  - name: delivered
    on:
      # A box with nothing in it at all is a matter for support.
      - event: report-missing
        by: [buyer]
        accepts: { missing: { type: integer, min: 1, max: 18 } }
        if: event.missing < data.boxes * 6
        goToState: complaint
      - { after: P2D, goToState: settling }

  - name: complaint
    on:
      - event: agree
        by: [seller]
        actions: [{ use: set, with: { refundDue: '${ share(data.price, data.missing, 6) }' } }]
        goToState: settling
      - { event: disagree, by: [seller], goToState: settling }
      - { after: PT36H, goToState: settling }

  - name: settling
    actions:
      - { use: refundBuyer, with: { amount: '${ data.refundDue }' } }
      - { use: takeFee, with: { amount: '${ percent(money.balance, 12) }' } }
      - payOutSeller
      - { use: set, with: { refundDue: 0 } }
    transition: { elseState: active }

  - name: active
    on:
      - { event: skip, by: [buyer], if: data.skips < 3, actions: [{ use: set, with: { skipNext: true } }] }
      - { event: change-plan, by: [buyer], accepts: { boxes: { type: integer, min: 1, max: 3 } } }
      - { event: pause, by: [buyer], accepts: { weeks: { type: integer, min: 1, max: 8 } }, goToState: paused }
      - { event: cancel, by: [buyer], goToState: closed }
      - { after: P5D, goToState: cut-off }

  - name: cut-off
    transition:
      key: skipNext
      cases: [{ equals: true, goToState: skipped }]
      elseState: billing

  - name: skipped
    actions: [{ use: set, with: { skipNext: false, skips: '${ data.skips + 1 }' } }]
    transition: { elseState: active }

  - name: paused
    on:
      - { event: resume, by: [buyer], goToState: active }
      - { event: cancel, by: [buyer], goToState: closed }
      - { after: "${ 'P' + string(data.weeks) + 'W' }", goToState: active }

  - { name: closed }
  - { name: lapsed, outcome: failed }
