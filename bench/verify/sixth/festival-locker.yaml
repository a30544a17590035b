# A locker for up to four days. `price` is for one day. The deposit is held from when the key is handed out.
processId: festival-locker
itemId: locker
itemName: Festival locker
roles: [buyer, seller]
fields:
  price: money
  deposit: money
  keyFee: money
  currency: string
  paymentMethod: string
  size: [small, large]
  days: { type: integer, min: 1, max: 4 }
  dueBack: time
  damage: { type: money, min: 100 }
  owed: money
initialState: open
initialStateData: { price: 900, deposit: 4000, keyFee: 1800, owed: 0, currency: EUR }
show: { buyer: [price, deposit, currency, size, days, dueBack, damage], seller: [size, days, dueBack, damage, owed] }
states:
  - name: open
    on:
      - {
          event: choose,
          by: [buyer],
          accepts: [size, days],
          actions: [{ use: reserveStock, with: { resource: "${ 'locker-' + data.size }" }, onError: open }],
          goToState: chosen,
        }
      - { after: P1D, goToState: called-off }

  - name: chosen
    on:
      - event: pay
        by: [buyer]
        accepts: ['paymentMethod?']
        actions: [{ use: chargeBuyer, with: { as: rent, amount: '${ data.price * data.days }' }, onError: chosen }]
        goToState: booked
      - { event: go-back, by: [buyer], actions: [releaseStock], goToState: open }
      - { after: PT15M, goToState: called-off }

  - name: booked
    on:
      - event: check-in
        by: [seller]
        actions:
          - &hold { use: authorizePayment, with: { as: deposit, amount: '${ data.deposit }' }, onError: deposit-declined }
          - deliverItemToBuyer
          - &start { use: set, with: { dueBack: "${ now + data.days * millis('P1D') }" } }
        goToState: in-use
      - { event: cancel, by: [buyer, seller], goToState: refunded }
      - { after: P60D, goToState: refunded }

  - name: deposit-declined
    on:
      - { event: other-card, by: [buyer], accepts: [paymentMethod], actions: [*hold, deliverItemToBuyer, *start], goToState: in-use }
      - { after: PT6H, goToState: refunded }

  - name: in-use
    on:
      - event: extend
        by: [buyer]
        if: data.days < 4
        actions:
          - { use: chargeBuyer, with: { as: rent }, onError: in-use }
          - { use: set, with: { days: '${ data.days + 1 }', dueBack: "${ later(data.dueBack, 'P1D') }" } }
      - event: lost-key
        by: [buyer]
        if: data.owed + data.keyFee <= data.deposit
        actions: [{ use: set, with: { owed: '${ data.owed + data.keyFee }' } }]
      - { event: lock-broken, by: [seller], actions: [revokeItem], goToState: refunded }
      - { event: hand-back, by: [buyer], goToState: checking }
      - { at: '${ data.dueBack }', goToState: late }

  - name: late
    description: Coming late costs one more day, out of the deposit.
    actions: [{ use: set, with: { owed: '${ min([data.owed + data.price, data.deposit]) }' } }]
    on:
      - { event: hand-back, by: [buyer], goToState: checking }
      - { after: PT8H, actions: [{ use: set, with: { owed: '${ data.deposit }' } }], goToState: settling }

  - name: checking
    on:
      - { event: all-fine, by: [seller], goToState: settling }
      - { event: report-damage, by: [seller], accepts: [damage], if: data.owed + event.damage <= data.deposit, goToState: damage-reported }
      - { after: PT4H, goToState: settling }

  - name: damage-reported
    on:
      - event: own-up
        by: [buyer]
        actions: [&add-damage { use: set, with: { owed: '${ data.owed + data.damage }' } }]
        goToState: settling
      - { event: deny, by: [buyer], goToState: settling }
      - { after: PT5H, goToState: settling }

  - name: settling
    actions: [{ use: capturePayment, with: { payment: deposit, amount: '${ data.owed }' }, onError: closed }]
    transition: { elseState: closed }

  - name: closed
    actions:
      - revokeItem
      - releaseStock
      - { use: takeFee, with: { amount: '${ percent(data.price * data.days, 20) }' } }
      - payOutSeller

  - { name: refunded, actions: [refundBuyer, releaseStock], outcome: cancelled }
  - { name: called-off, outcome: cancelled }
