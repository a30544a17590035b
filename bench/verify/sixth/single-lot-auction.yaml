# One lot. The backend signs bidders in and passes on their bids; the winner becomes the buyer.
# If the winner does not pay, the runner-up is asked. An unsold lot may be listed twice more.
processId: single-lot-auction
itemId: lot
itemName: Mantel clock, lot 41
roles: [buyer, seller]
initialState: draft
initialStateData: { price: 8000, opening: 8000, postage: 1200, currency: GBP, listings: 0 }
fields:
  price: { type: money, label: Highest bid }
  opening: money
  postage: money
  reserve: { type: money, max: 500000 }
  currency: string
  paymentMethod: string
  bidder: { type: string, min: 1, max: 100 }
  amount: { type: money, max: 900000 }
  leader: string
  runnerUp: string
  runnerUpBid: money
  endsAt: time
  listings: integer
  shipBy: time
  extended: boolean
  rebate: { type: money, min: 100 }
show:
  buyer: [price, postage, currency, shipBy, rebate]
  seller: [price, reserve, currency, endsAt, shipBy, rebate]
states:
  - name: draft
    on:
      - { event: list, by: [seller], accepts: ['reserve?'], actions: [{ use: reserveStock, onError: draft }], goToState: bidding }
      - { after: P30D, goToState: unsold }

  - name: bidding
    maxVisits: 3
    actions:
      - use: set
        with:
          listings: '${ data.listings + 1 }'
          endsAt: "${ later(now, 'P5D') }"
          price: '${ data.opening }'
          leader: ''
          runnerUp: ''
    on:
      - event: bid
        accepts: [bidder, amount]
        if: event.amount > data.price && event.bidder != data.leader
        actions:
          - use: set
            with:
              runnerUp: '${ data.leader }'
              runnerUpBid: '${ data.price }'
              leader: '${ data.bidder }'
              price: '${ data.amount }'
              endsAt: "${ max([data.endsAt, later(now, 'PT2M')]) }"
      - { at: '${ data.endsAt }', goToState: hammer }

  - name: hammer
    transition:
      cases:
        - { if: "data.leader == ''", goToState: passed }
        - { if: 'has(data.reserve) && data.price < data.reserve', goToState: passed }
      elseState: won

  - name: won
    actions: [{ use: setParty, with: { buyer: '${ data.leader }' } }, { use: notify, with: { to: buyer, topic: please-pay } }]
    on:
      - event: pay
        by: [buyer]
        accepts: ['paymentMethod?']
        actions:
          - { use: authorizePayment, with: { amount: '${ data.price + data.postage }' }, onError: won }
          - { use: set, with: { shipBy: "${ later(now, 'P3D') }", extended: false } }
        goToState: to-ship
      - { after: P2D, if: "data.runnerUp != ''", goToState: second-chance }
      - { after: P2D, if: "data.runnerUp == ''", goToState: passed }

  - name: second-chance
    label: Offer it to the runner-up?
    on:
      - event: offer-on
        by: [seller]
        actions: [{ use: set, with: { leader: '${ data.runnerUp }', price: '${ data.runnerUpBid }', runnerUp: '' } }]
        goToState: won
      - { after: P3D, goToState: passed }

  - name: passed
    on:
      - { event: relist, by: [seller], accepts: ['reserve?'], if: data.listings < 3, goToState: bidding }
      - { event: take-back, by: [seller], goToState: unsold }
      - { after: P10D, goToState: unsold }

  - name: to-ship
    on:
      - { event: ship, by: [seller], actions: [{ use: capturePayment, onError: unsold }, commitStock], goToState: in-transit }
      - event: allow-more-time
        by: [buyer]
        if: '!data.extended'
        actions: [{ use: set, with: { shipBy: "${ later(data.shipBy, 'PT36H') }", extended: true } }]
      - { at: '${ data.shipBy }', goToState: unsold }

  - name: in-transit
    on:
      - { event: arrived, by: [buyer, platform], actions: [deliverItemToBuyer], goToState: examining }
      - { event: lost, goToState: refunded }
      - { after: P21D, actions: [deliverItemToBuyer], goToState: examining }

  - name: examining
    on:
      - { event: keep, by: [buyer], goToState: sold }
      - { event: ask-rebate, by: [buyer], accepts: [rebate], if: event.rebate < data.price, goToState: rebate-asked }
      - { after: P3D, since: '${ entered.examining }', goToState: sold }

  - name: rebate-asked
    on:
      - { event: grant, by: [seller], actions: [&rebate { use: refundBuyer, with: { amount: '${ data.rebate }' } }], goToState: sold }
      - { event: want-it-back, by: [seller], goToState: returning }
      - { after: P4D, goToState: returning }

  - name: returning
    on:
      - { event: came-back, by: [seller, platform], actions: [revokeItem], goToState: refunded }
      - { after: P14D, goToState: sold }

  - name: sold
    description: The commission is on what is left of the hammer price, and not on the postage.
    actions:
      - { use: takeFee, with: { amount: '${ percent(money.balance - data.postage, 10) }' } }
      - payOutSeller

  - { name: refunded, outcome: cancelled, actions: [refundBuyer] }
  - { name: unsold, outcome: cancelled }
