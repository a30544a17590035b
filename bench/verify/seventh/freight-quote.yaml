# A pallet load by road. The shipper is the buyer and the carrier the seller. The quote is held at booking and
# taken at collection. Each surcharge needs the shipper's approval, and the carrier is paid on proof of delivery.
processId: freight-quote
itemId: pallet-freight
itemName: Pallet freight
initialState: enquiry
initialStateData: { currency: EUR, surcharges: 0 }
roles: [buyer, seller]
fields:
  price: { type: money, min: 5000, max: 500000, label: Haulage }
  currency: string
  paymentMethod: string
  pallets: { type: integer, min: 1, max: 26 }
  fuelRate: { type: integer, min: 0, max: 30 }
  total: money
  collectAt: time
  surcharge: { type: money, min: 500, max: 40000 }
  reason: [waiting-time, tail-lift, redelivery]
  surcharges: money
  document: string
  signedBy: { type: string, personal: true }
  damage: { type: money, min: 1 }
show:
  buyer: [total, currency, collectAt, surcharge, reason, surcharges, document, damage]
  seller: [pallets, total, currency, collectAt, surcharges, damage]
states:
  - name: enquiry
    transition:
      waitFor: { name: request-quote, by: [buyer], accepts: [pallets], timeout: { after: P14D, goToState: lapsed } }
      elseState: quoting

  - name: quoting
    transition:
      waitFor: { name: quote, by: [seller], accepts: [price, 'fuelRate?'], timeout: { after: P2D, goToState: lapsed } }
      elseState: quoted

  - name: quoted
    preActions:
      - { use: set, with: { total: '${ data.price + percent(data.price, has(data.fuelRate) ? data.fuelRate : 0) }' } }
    on:
      - event: book
        by: [buyer]
        accepts: [collectAt, 'paymentMethod?']
        if: event.collectAt > now && event.collectAt <= later(now, 'P3D')
        actions: [{ use: authorizePayment, with: { amount: '${ data.total }' }, onError: quoted }]
        goToState: booked
      - { event: ask-again, by: [buyer], goToState: quoting }
      - { after: P3D, goToState: lapsed }

  - name: booked
    on:
      - { event: collect, by: [seller], actions: [{ use: capturePayment, onError: lapsed }], goToState: in-transit }
      # A new date gets a new hold.
      - event: rebook
        by: [buyer]
        accepts: [collectAt]
        if: event.collectAt > now && event.collectAt <= later(now, 'P3D')
        actions:
          - voidPayment
          - { use: authorizePayment, with: { amount: '${ data.total }' }, onError: quoted }
      - { after: P1D, since: '${ data.collectAt }', goToState: lapsed }

  - name: in-transit
    on:
      - event: add-surcharge
        by: [seller]
        accepts: [surcharge, reason]
        if: visits['surcharge-asked'] < 3
        goToState: surcharge-asked
      - { event: prove-delivery, by: [seller], accepts: [document, 'signedBy?'], goToState: proof-offered }
      - { after: P20D, goToState: lost }

  - name: surcharge-asked
    maxVisits: 3
    on:
      - { event: approve-surcharge, by: [buyer], goToState: charging-surcharge }
      - { event: refuse-surcharge, by: [buyer], goToState: in-transit }
      - { after: P2D, goToState: in-transit }

  - name: charging-surcharge
    actions:
      - { use: chargeBuyer, with: { amount: '${ data.surcharge }' }, onError: surcharge-unpaid }
      - { use: set, with: { surcharges: '${ data.surcharges + data.surcharge }' } }
    transition: { elseState: in-transit }

  - name: surcharge-unpaid
    on:
      - { event: new-card, by: [buyer], accepts: [paymentMethod], goToState: charging-surcharge }
      - { after: P4D, goToState: in-transit }

  - name: proof-offered
    actions:
      - use: notify
        with: { to: buyer, topic: proof, data: { signedBy: "${ has(data.signedBy) ? data.signedBy : 'nobody' }" } }
    on:
      - { event: accept-proof, by: [buyer], goToState: delivered }
      - { event: query-proof, by: [buyer], if: "visits['proof-queried'] < 2", goToState: proof-queried }
      - { after: P3D, goToState: delivered }

  - name: proof-queried
    on:
      - { event: prove-delivery, by: [seller], accepts: [document, signedBy], goToState: proof-offered }
      - { after: P10D, goToState: lost }

  - name: delivered
    actions: [deliverItemToBuyer]
    on:
      # The carrier's liability ends at 95 per cent of the charges.
      - event: claim-damage
        by: [buyer]
        accepts: [damage]
        if: event.damage <= percent(data.total + data.surcharges, 95)
        goToState: damage-claimed
      - { after: P5D, goToState: settled }

  - name: damage-claimed
    on:
      - event: admit-damage
        by: [seller, platform]
        actions: [{ use: refundBuyer, with: { amount: '${ data.damage }' } }]
        goToState: settled
      - { after: P30D, goToState: settled }

  - name: settled
    actions: [{ use: takeFee, with: { amount: '${ percent(money.balance, 9) }' } }, payOutSeller]

  - { name: lost, actions: [refundBuyer], outcome: failed }
  - { name: lapsed, outcome: cancelled }
