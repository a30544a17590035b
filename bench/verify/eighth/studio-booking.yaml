# A recording studio by the hour. The card is held until the studio confirms.
# Overtime is billed by the started quarter hour, and only once both sides agree on it.
processId: studio-booking
itemId: live-room
itemName: Live room with engineer
zone: Europe/London
roles: [buyer, seller]
fields:
  price: { type: money, label: Hourly rate }
  currency: string
  paymentMethod: string
  startsAt: time
  hours: { type: integer, min: 1, max: 10 }
  minutes: { type: integer, min: 1, max: 240, label: Minutes of overtime }
  moves: integer
initialState: choosing
initialStateData: { price: 6000, currency: GBP, moves: 0 }
show:
  buyer: [price, currency, startsAt, hours, minutes, clientSecret]
  seller: [price, currency, startsAt, hours, minutes]
states:
  - name: choosing
    on:
      - event: pick
        by: [buyer]
        accepts: [startsAt, hours]
        if: event.startsAt >= later(now, 'P1D') && event.startsAt <= later(now, 'P180D')
        actions:
          - use: reserveStock
            with: &slot { from: '${ data.startsAt }', until: '${ data.startsAt + data.hours * 3600000 }' }
            onError: choosing
        goToState: slot-held

  - name: slot-held
    on:
      - event: pay
        by: [buyer]
        accepts: ['paymentMethod?']
        actions:
          - { use: authorizePayment, with: { amount: '${ data.price * data.hours }' }, onError: slot-held }
        goToState: requested
      - { event: go-back, by: [buyer], actions: [releaseStock], goToState: choosing }
      - { after: PT15M, goToState: expired }

  - name: requested
    label: Waiting for the studio
    on:
      - event: confirm
        by: [seller]
        actions: [{ use: capturePayment, onError: card-problem }]
        goToState: confirmed
      - { event: ask, label: Ask about the line-up, by: [seller], goToState: question }
      - { event: cancel, by: [buyer, seller], goToState: expired }
      - { after: P4D, since: '${ entered.requested }', goToState: expired }

  - name: question
    label: The studio has a question
    on:
      - { event: answer, by: [buyer], goToState: requested }
      - { after: P2D, goToState: expired }

  - name: card-problem
    actions: [voidPayment, { use: notify, with: { to: buyer, topic: card-problem } }]
    on:
      - event: pay
        by: [buyer]
        accepts: ['paymentMethod?']
        actions:
          - { use: chargeBuyer, with: { amount: '${ data.price * data.hours }' }, onError: card-problem }
        goToState: confirmed
      - { after: PT12H, goToState: expired }

  - name: confirmed
    maxVisits: 3
    on:
      - event: move
        by: [buyer]
        accepts: [startsAt]
        if: data.moves < 2 && now < later(data.startsAt, '-P2D') && event.startsAt > data.startsAt && event.startsAt <= later(now, 'P180D')
        actions:
          - releaseStock
          - { use: reserveStock, with: *slot, onError: confirmed }
          - { use: set, with: { moves: '${ data.moves + 1 }' } }
        goToState: confirmed
      - { event: cancel, by: [seller], goToState: refunded }
      - { event: cancel, by: [buyer], if: "now < later(data.startsAt, '-P2D')", goToState: refunded }
      - event: cancel
        by: [buyer]
        actions: [{ use: refundBuyer, with: { amount: '${ percent(money.balance, 50) }' } }, releaseStock]
        goToState: settled
      - { at: '${ data.startsAt }', goToState: recording }

  - name: recording
    on:
      - { event: wrap, by: [seller], goToState: settled }
      - { event: log-overtime, by: [seller], accepts: [minutes], goToState: overtime-due }
      - { after: P2D, goToState: settled }

  - name: overtime-due
    on:
      - event: pay-overtime
        by: [buyer]
        accepts: ['paymentMethod?']
        actions:
          - use: chargeBuyer
            with: { amount: '${ share(data.price, (data.minutes + 14) / 15, 4) }' }
            onError: overtime-due
        goToState: settled
      - event: contest
        by: [buyer]
        accepts: [minutes]
        if: event.minutes < data.minutes && !('contested' in entered)
        goToState: contested
      - { after: P5D, actions: [{ use: notify, with: { to: seller, topic: overtime-unpaid } }], goToState: settled }

  - name: contested
    on:
      - { event: agree, by: [seller], goToState: overtime-due }
      - { event: waive, by: [seller], goToState: settled }
      - { after: P7D, goToState: settled }

  - name: settled
    actions:
      - { use: takeFee, with: { amount: '${ percent(money.balance, 12) }' } }
      - payOutSeller

  - { name: refunded, outcome: cancelled, actions: [refundBuyer] }
  - { name: expired, outcome: cancelled }
