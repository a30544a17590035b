# A made-to-measure suit. The deposit is held until the tailor takes the job, and the balance falls due after the
# fittings. Two fittings are included, and two more can be had at a charge.
processId: tailored-suit
itemId: two-piece-suit
itemName: Made-to-measure suit
initialState: choosing
initialStateData: { price: 96000, currency: GBP, total: 0, fittings: 0, extras: 0 }
roles: [buyer, seller]
fields:
  price: money
  currency: string
  paymentMethod: string
  cloth: [flannel, tweed]
  waistcoat: boolean
  monogram: { type: string, max: 3 }
  total: money
  deposit: money
  extras: { type: money, label: Further fittings }
  fittings: integer
  heldAt: time
  note: string
show:
  buyer: [total, deposit, extras, currency, cloth, fittings, note]
  seller: [total, deposit, extras, currency, cloth, waistcoat, monogram, fittings, note]
promises:
  - { name: there are at most four fittings, always: 'data.fittings <= 4' }
  - name: a suit leaves the shop paid in full
    atEnd: "!('collected' in entered) || money.captured == data.total + data.extras"
states:
  - name: choosing
    on:
      - event: order
        by: [buyer]
        accepts: [cloth, 'waistcoat?', 'monogram?']
        actions:
          - use: set
            with:
              total: '${ data.price + (has(data.waistcoat) && data.waistcoat ? 18000 : 0) + (has(data.monogram) ? 1500 : 0) }'
          - { use: set, with: { deposit: '${ percent(data.total, 40) }' } }
          - { use: reserveStock, with: { resource: '${ data.cloth }', quantity: 4 }, onError: choosing }
        goToState: deposit-due

  - name: deposit-due
    label: Cloth set aside
    on:
      - event: pay-deposit
        by: [buyer]
        accepts: ['paymentMethod?']
        actions:
          - { use: authorizePayment, with: { amount: '${ data.deposit }' }, onError: deposit-due }
          - { use: set, with: { heldAt: '${ now }' } }
        goToState: awaiting-tailor
      - event: change-cloth
        by: [buyer]
        accepts: [cloth]
        actions:
          - releaseStock
          - { use: reserveStock, with: { resource: '${ data.cloth }', quantity: 4 }, onError: deposit-due }
      - { after: P2D, goToState: lapsed }

  - name: awaiting-tailor
    on:
      - event: take-job
        by: [seller]
        actions: [{ use: capturePayment, onError: lapsed }, commitStock]
        goToState: making
      - { event: ask, by: [seller], accepts: [note], goToState: question }
      - { event: decline, by: [seller], goToState: lapsed }
      - { after: P4D, since: '${ data.heldAt }', goToState: lapsed }

  - name: question
    label: The tailor has a question
    on:
      - { event: answer, by: [buyer], accepts: [note], goToState: awaiting-tailor }
      - { after: P4D, since: '${ data.heldAt }', goToState: lapsed }

  - name: making
    on:
      - { event: call-to-fitting, by: [seller], goToState: fitting }
      - { after: P60D, goToState: refunded }

  - name: fitting
    actions:
      - { use: set, with: { fittings: '${ data.fittings + 1 }' } }
      - { use: set, with: { extras: '${ max([0, data.fittings - 2]) * 4000 }' } }
    on:
      - { event: approve, by: [buyer], goToState: balance-due }
      - { event: alter, by: [buyer], accepts: ['note?'], if: data.fittings < 4, goToState: altering }
      - { after: P21D, goToState: balance-due }

  - name: altering
    on:
      - { event: call-to-fitting, by: [seller], goToState: fitting }
      - { after: P28D, goToState: refunded }

  - name: balance-due
    on:
      - event: pay-balance
        by: [buyer]
        accepts: ['paymentMethod?']
        actions:
          - { use: chargeBuyer, with: { amount: '${ data.total + data.extras - data.deposit }' }, onError: balance-due }
        goToState: ready
      - { after: P14D, goToState: overdue }

  - name: overdue
    actions: [{ use: notify, with: { to: buyer, topic: last-reminder } }]
    on:
      - event: pay-late
        by: [buyer]
        accepts: ['paymentMethod?']
        actions:
          - { use: chargeBuyer, with: { amount: '${ data.total + data.extras - money.captured }' }, onError: overdue }
        goToState: ready
      - { after: P30D, goToState: forfeited }

  - name: ready
    on:
      - { event: hand-over, by: [seller], goToState: collected }
      - { after: P45D, goToState: refunded }

  - name: collected
    actions: [deliverItemToBuyer, { use: takeFee, with: { amount: '${ percent(money.balance, 8) }' } }, payOutSeller]

  - name: forfeited
    description: The tailor keeps the deposit for the cloth and the work.
    actions: [payOutSeller]
    outcome: cancelled

  - { name: refunded, actions: [refundBuyer], outcome: cancelled }
  - { name: lapsed, outcome: cancelled }
