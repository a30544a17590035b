# Dog walks, paid week by week. The week's walks are held on the card, and only those that took place are captured.
processId: dog-walking
itemId: dog-walks
itemName: Weekly dog walks
roles: [buyer, seller]
fields:
  price: { type: money, label: One walk }
  currency: string
  paymentMethod: string
  plan: { type: integer, min: 1, max: 5, label: Walks a week }
  booked: { type: integer, label: Walks booked this week }
  done: { type: integer, label: Walks done this week }
  missed: { type: integer, min: 1, max: 5 }
  weekStart: time
  next: [walk, pause, stop]
initialState: enquiry
initialStateData: { price: 1500, currency: GBP, booked: 0, done: 0, next: walk }
show:
  buyer: [price, currency, plan, booked, done, next, clientSecret]
  seller: [price, currency, plan, booked, done, missed, next]
promises:
  - name: no more walks are billed than were booked
    always: data.done <= data.booked
  - name: the platform never takes more than a fifth
    always: money.fees * 5 <= money.captured
on:
  - { event: give-notice, by: [buyer, seller], actions: [{ use: set, with: { next: stop } }] }
states:
  - name: enquiry
    on:
      - { event: request, by: [buyer], accepts: [plan, 'paymentMethod?'], goToState: meet-the-dog }
      - { after: P7D, goToState: stopped }

  - name: meet-the-dog
    on:
      - { event: take-on, by: [seller], goToState: holding }
      - { after: P7D, goToState: stopped }

  - name: holding
    actions:
      - { use: set, with: { booked: '${ data.plan }', done: 0, weekStart: '${ now }' } }
      - { use: authorizePayment, with: { amount: '${ data.price * data.booked }' }, onError: card-declined }
    transition: { elseState: walking }

  - name: card-declined
    on:
      - { event: new-card, by: [buyer], accepts: [paymentMethod], goToState: holding }
      - { after: P3D, goToState: stopped }

  - name: walking
    on:
      - event: walked
        by: [seller]
        if: data.done < data.booked
        actions: [{ use: set, with: { done: '${ data.done + 1 }' } }]
      - { event: change-plan, label: Change the plan from next week, by: [buyer], accepts: [plan] }
      - { event: pause, by: [buyer], if: data.next == 'walk', actions: [{ use: set, with: { next: pause } }] }
      - { after: P5D, goToState: reviewing }

  - name: reviewing
    on:
      - { event: approve, by: [buyer], goToState: collecting }
      - { event: object, by: [buyer], accepts: [missed], if: event.missed <= data.done, goToState: objected }
      - { after: P1D, goToState: collecting }

  - name: objected
    description: Unless the walker concedes, the log stands. It is decided before the hold can lapse.
    on:
      - event: concede
        by: [seller]
        actions: [{ use: set, with: { done: '${ data.done - data.missed }' } }]
        goToState: collecting
      - { after: P6DT12H, since: '${ data.weekStart }', goToState: collecting }

  - name: collecting
    actions:
      - { use: capturePayment, with: { amount: '${ data.price * data.done }' }, onError: arrears }
    transition: { elseState: paying-walker }

  - name: arrears
    actions: [voidPayment]
    on:
      - event: new-card
        by: [buyer]
        accepts: [paymentMethod]
        actions: [{ use: chargeBuyer, with: { amount: '${ data.done * data.price }' }, onError: arrears }]
        goToState: paying-walker
      - { after: P10D, goToState: stopped }

  - name: paying-walker
    actions:
      - { use: takeFee, with: { amount: '${ percent(money.balance, 20) }' } }
      - payOutSeller
    transition: { elseState: weekend }

  - name: weekend
    on:
      - { after: P7D, since: '${ data.weekStart }', goToState: deciding }

  - name: deciding
    transition:
      key: next
      cases:
        - { equals: stop, goToState: ended }
        - { equals: pause, goToState: paused }
      elseState: holding

  - name: paused
    on:
      - { event: resume, by: [buyer], if: data.next == 'pause', actions: [{ use: set, with: { next: walk } }], goToState: holding }
      - { when: data.next == 'stop', goToState: ended }
      - { after: P8W, goToState: ended }

  - name: ended
  - { name: stopped, outcome: cancelled }
