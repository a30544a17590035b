# One second-hand camera. `price` is the asking price, and `offer` the figure that is on the table.
processId: used-camera
itemId: rangefinder
itemName: Rangefinder camera, used
initialState: listed
initialStateData: { price: 62000, currency: USD, extensions: 0 }
roles: [buyer, seller]
fields:
  price: money
  currency: string
  paymentMethod: string
  offer: { type: money, min: 10000, max: 100000 }
  discount: { type: money, min: 100 }
  extensions: integer
  tracking: string
show:
  buyer: [price, currency, offer, discount, tracking]
  seller: [price, currency, offer, discount, tracking]
states:
  - name: listed
    on:
      - { event: buy-now, by: [buyer], actions: [{ use: set, with: { offer: '${ data.price }' } }], goToState: agreed }
      - { event: offer, by: [buyer], accepts: [offer], if: visits.offered < 3, goToState: offered }
      - { event: withdraw, by: [seller], goToState: unsold }

  - name: offered
    maxVisits: 3
    on:
      - { event: accept-offer, by: [seller], goToState: agreed }
      - { event: counter, by: [seller], accepts: [offer], if: event.offer > data.offer, goToState: countered }
      - { event: decline, by: [seller], goToState: listed }
      - { after: P2D, goToState: listed }

  - name: countered
    on:
      - { event: accept-counter, by: [buyer], goToState: agreed }
      - { event: offer, by: [buyer], accepts: [offer], if: event.offer < data.offer && visits.offered < 3, goToState: offered }
      - { event: decline, by: [buyer], goToState: listed }
      - { after: P2D, goToState: listed }

  - name: agreed
    actions: [{ use: reserveStock, onError: unsold }]
    on:
      - event: pay
        by: [buyer]
        accepts: ['paymentMethod?']
        actions: [{ use: authorizePayment, with: { amount: '${ data.offer }' }, onError: card-declined }]
        goToState: to-ship
      - { after: P1D, actions: [releaseStock], goToState: listed }

  - name: card-declined
    on:
      - event: pay-again
        by: [buyer]
        accepts: [paymentMethod]
        actions: [{ use: authorizePayment, with: { amount: '${ data.offer }' }, onError: card-declined }]
        goToState: to-ship
      - { after: PT12H, goToState: unsold }

  - name: to-ship
    description: The seller has two days, and can twice ask for two more.
    on:
      - event: ship
        by: [seller]
        accepts: ['tracking?']
        actions: [{ use: capturePayment, onError: unsold }, commitStock]
        goToState: in-the-post
      - event: need-more-time
        by: [seller]
        if: data.extensions < 2
        actions: [{ use: set, with: { extensions: '${ data.extensions + 1 }' } }]
        goToState: to-ship
      - { after: PT48H, goToState: unsold }

  - name: in-the-post
    on:
      - { event: arrived, by: [buyer], actions: [deliverItemToBuyer], goToState: on-approval }
      - { event: not-arrived, by: [buyer], goToState: tracing }
      - { after: P10D, actions: [deliverItemToBuyer], goToState: on-approval }

  - name: tracing
    on:
      - { event: arrived, by: [buyer], actions: [deliverItemToBuyer], goToState: on-approval }
      - { after: P21D, goToState: refunded }

  - name: on-approval
    on:
      - { event: keep, by: [buyer], goToState: sold }
      - event: ask-discount
        by: [buyer]
        accepts: [discount]
        if: event.discount < money.balance
        goToState: discount-asked
      - { event: send-back, by: [buyer], goToState: returning }
      - { after: P3D, goToState: sold }

  - name: discount-asked
    on:
      - { event: grant, by: [seller], actions: [{ use: refundBuyer, with: { amount: '${ data.discount }' } }], goToState: sold }
      - { event: refuse, by: [seller], goToState: returning }
      - { after: P4D, goToState: returning }

  - name: returning
    on:
      - { event: got-it-back, by: [seller, platform], actions: [revokeItem], goToState: refunded }
      - { after: P14D, goToState: sold }

  - { name: sold, actions: [{ use: takeFee, with: { amount: '${ percent(money.balance, 7) }' } }, payOutSeller] }
  - { name: refunded, actions: [refundBuyer], outcome: cancelled }
  - { name: unsold, outcome: cancelled }
