# Heating oil by the litre. The order is held on the card, and only what the meter shows is taken.
processId: heating-oil
itemId: kerosene
itemName: Heating oil
initialState: pricing
initialStateData: { price: 72, currency: GBP, surcharge: 0, wastedTrip: 3500 }
roles: [buyer, seller]
fields:
  price: { type: money, label: Price of a litre }
  currency: string
  paymentMethod: string
  litres: integer
  metered: integer
  express: boolean
  surcharge: money
  wastedTrip: money
  credit: money
show:
  buyer: [price, currency, litres, metered, surcharge, clientSecret]
  seller: [litres, express, metered]
promises:
  - name: nobody pays for more than they ordered
    always: '!has(data.litres) || money.captured <= data.litres * data.price + data.surcharge'
states:
  - name: pricing
    on:
      - event: order
        by: [buyer]
        accepts: { litres: { type: integer, min: 500, max: 3000 }, 'express?': boolean }
        actions:
          - { use: set, with: { surcharge: '${ has(data.express) && data.express ? 2500 : 0 }' } }
          - { use: reserveStock, with: { quantity: '${ data.litres }' }, onError: pricing }
        goToState: checkout
      - { after: P1D, goToState: cancelled }

  - name: checkout
    on:
      - event: pay
        by: [buyer]
        accepts: ['paymentMethod?']
        actions:
          - use: authorizePayment
            with: { amount: '${ data.litres * data.price + data.surcharge }' }
            onError: checkout
        goToState: scheduled
      - { after: PT30M, goToState: cancelled }

  - name: scheduled
    on:
      - event: pumped
        by: [seller]
        accepts: { metered: { type: integer, min: 100 } }
        if: event.metered <= data.litres
        goToState: pumped
      - { event: no-access, by: [seller], if: visits.scheduled < 2, goToState: missed }
      - { event: no-access, by: [seller], goToState: wasted }
      - { event: cancel, by: [buyer, platform], goToState: cancelled }
      - { after: P6D, since: '${ entered.scheduled }', goToState: cancelled }

  - name: missed
    label: The driver could not get in
    on:
      - { event: rebook, by: [buyer], goToState: scheduled }
      - { at: "${ later(entered.scheduled, 'P6D') }", goToState: wasted }

  - name: wasted
    actions:
      - { use: capturePayment, with: { amount: '${ data.wastedTrip }' }, onError: cancelled }
    transition: { elseState: trip-charged }

  - name: trip-charged
    on:
      - { event: waive, actions: [refundBuyer], goToState: cancelled }
      - { event: uphold, actions: [payOutSeller], goToState: cancelled }

  - name: pumped
    actions:
      - use: capturePayment
        with: { amount: '${ data.metered * data.price + data.surcharge }' }
        onError: cancelled
      - { use: commitStock, with: { items: { kerosene: '${ data.metered }' } } }
      - releaseStock
      - deliverItemToBuyer
    transition: { elseState: delivered }

  - name: delivered
    on:
      - { event: query, by: [buyer], goToState: queried }
      - { event: confirm, by: [buyer], goToState: settled }
      - { event: release, goToState: settled }

  - name: queried
    label: The meter reading is questioned
    on:
      - event: give-credit
        accepts: [credit]
        if: event.credit * 2 <= money.balance
        actions: [{ use: refundBuyer, with: { amount: '${ data.credit }' } }]
        goToState: settled
      - { after: P14D, goToState: settled }

  - name: settled
    actions: [{ use: takeFee, with: { amount: '${ percent(money.balance, 4) }' } }, payOutSeller]

  - { name: cancelled, outcome: cancelled }
