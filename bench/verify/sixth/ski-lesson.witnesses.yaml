process: ./ski-lesson.yaml
scenarios:
  - name: "hold-expires: each turned-down suggestion gives the instructor three more days"
    start: { parties: { seller: vendor } }
    stock: { instructor: 1 }
    steps:
      - { send: pick, from: buyer, data: { startsAt: 2030-01-21T09:00:00Z, pupils: 2 } }
      - { send: request, from: buyer }
      - wait: PT60H
      - { send: suggest, from: seller, data: { otherTime: 2030-01-25T09:00:00Z } }
      - { send: keep-time, from: buyer }
      - wait: PT60H
      - { send: suggest, from: seller, data: { otherTime: 2030-01-25T09:00:00Z } }
      - { send: keep-time, from: buyer }
      - wait: PT60H
      - { send: confirm, from: seller }
      - expect: { status: cancelled, state: dropped, incident: null, money: { authorized: 0, captured: 0, refunded: 0, paidOut: 0, balance: 0 }, data: { lastError: { action: capturePayment, code: hold-expired, message: "the hold has expired: it lasts 7 days" } } }

  - name: "money-stuck: a suggestion that nobody answers keeps the hold"
    start: { parties: { seller: vendor } }
    stock: { instructor: 1 }
    steps:
      - { send: pick, from: buyer, data: { startsAt: 2030-01-21T09:00:00Z, pupils: 2 } }
      - { send: request, from: buyer }
      - { send: suggest, from: seller, data: { otherTime: 2030-01-25T09:00:00Z } }
      - wait: P400D
      - expect: { status: waiting, state: suggested, incident: null, money: { authorized: 19000, captured: 0, refunded: 0, paidOut: 0, balance: 0 } }

  - name: "money-stuck: the booking counts down to a suggested time that most lessons lack"
    start: { parties: { seller: vendor } }
    stock: { instructor: 1 }
    steps:
      - { send: pick, from: buyer, data: { startsAt: 2030-01-21T09:00:00Z, pupils: 2 } }
      - { send: request, from: buyer }
      - { send: confirm, from: seller }
      - wait: P400D
      - expect: { status: waiting, state: booked, incident: null, money: { authorized: 0, captured: 19000, refunded: 0, paidOut: 0, balance: 19000 } }

  - name: "stock-stuck: a picked time that is never requested blocks the instructor"
    start: { parties: { seller: vendor } }
    stock: { instructor: 1 }
    steps:
      - { send: pick, from: buyer, data: { startsAt: 2030-01-21T09:00:00Z, pupils: 1 } }
      - wait: P400D
      - expect: { status: waiting, state: picked, incident: null, money: { authorized: 0, captured: 0, refunded: 0, paidOut: 0, balance: 0 }, ran: [ reserveStock ] }

  - name: "unpaid-delivery: a lesson at the suggested time is never captured"
    start: { parties: { seller: vendor } }
    stock: { instructor: 1 }
    steps:
      - { send: pick, from: buyer, data: { startsAt: 2030-01-21T09:00:00Z, pupils: 2 } }
      - { send: request, from: buyer }
      - { send: suggest, from: seller, data: { otherTime: 2030-01-25T09:00:00Z } }
      - { send: take-time, from: buyer }
      - wait: P30D
      - expect: { status: completed, state: paid-out, incident: null, money: { authorized: 0, captured: 0, refunded: 0, paidOut: 0, balance: 0 }, data: { itemDeliveryStatus: delivered } }

  - name: "unpaid-delivery: a lesson refunded after a complaint still counts as delivered"
    start: { parties: { seller: vendor } }
    stock: { instructor: 1 }
    steps:
      - { send: pick, from: buyer, data: { startsAt: 2030-01-21T09:00:00Z, pupils: 2 } }
      - { send: request, from: buyer }
      - { send: confirm, from: seller }
      - wait: P21D
      - { send: complain, from: buyer, data: { complaint: It began late } }
      - { send: admit-absence, from: seller }
      - expect: { status: cancelled, state: refunded, incident: null, money: { authorized: 0, captured: 19000, refunded: 19000, paidOut: 0, balance: 0 }, data: { itemDeliveryStatus: delivered } }

  - name: "promise: a third move is let through"
    start: { parties: { seller: vendor } }
    stock: { instructor: 1 }
    steps:
      - { send: pick, from: buyer, data: { startsAt: 2030-01-21T09:00:00Z, pupils: 2 } }
      - { send: request, from: buyer }
      - { send: confirm, from: seller }
      - { send: move, from: buyer, data: { startsAt: 2030-01-22T09:00:00Z } }
      - { send: move, from: buyer, data: { startsAt: 2030-01-23T09:00:00Z } }
      - { send: move, from: buyer, data: { startsAt: 2030-01-24T09:00:00Z } }
      - expect: { status: incident, state: booked, incident: promise, money: { authorized: 0, captured: 19000, refunded: 0, paidOut: 0, balance: 19000 } }

  - name: "promise: a single pupil who cancels five days before has the whole price back"
    start: { parties: { seller: vendor } }
    stock: { instructor: 1 }
    steps:
      - { send: pick, from: buyer, data: { startsAt: 2030-01-21T09:00:00Z, pupils: 1 } }
      - { send: request, from: buyer }
      - { send: confirm, from: seller }
      - wait: P15D
      - { send: cancel, from: buyer }
      - expect: { status: cancelled, state: cancelled-late, incident: promise, money: { authorized: 0, captured: 9500, refunded: 9500, paidOut: 0, balance: 0 } }

  - name: "party-sets-amount: the pupil rewrites the goodwill while taking it"
    start: { parties: { seller: vendor } }
    stock: { instructor: 1 }
    steps:
      - { send: pick, from: buyer, data: { startsAt: 2030-01-21T09:00:00Z, pupils: 2 } }
      - { send: request, from: buyer }
      - { send: confirm, from: seller }
      - wait: P21D
      - { send: complain, from: buyer, data: { complaint: It began late } }
      - { send: make-good, from: seller, data: { goodwill: 1000 } }
      - { send: take-goodwill, from: buyer, data: { goodwill: 18000 } }
      - expect: { status: completed, state: paid-out, incident: null, money: { authorized: 0, captured: 19000, refunded: 18000, paidOut: 850, balance: 0 } }

  - name: "incident: goodwill may be twice what was paid, and the refund fails"
    start: { parties: { seller: vendor } }
    stock: { instructor: 1 }
    steps:
      - { send: pick, from: buyer, data: { startsAt: 2030-01-21T09:00:00Z, pupils: 2 } }
      - { send: request, from: buyer }
      - { send: confirm, from: seller }
      - wait: P21D
      - { send: complain, from: buyer, data: { complaint: It began late } }
      - { send: make-good, from: seller, data: { goodwill: 19001 } }
      - { send: take-goodwill, from: buyer }
      - expect: { status: incident, state: goodwill-offered, incident: failed, money: { authorized: 0, captured: 19000, refunded: 0, paidOut: 0, balance: 19000 } }

  - name: "money-left: the kept half of a late cancellation goes to nobody"
    start: { parties: { seller: vendor } }
    stock: { instructor: 1 }
    steps:
      - { send: pick, from: buyer, data: { startsAt: 2030-01-21T09:00:00Z, pupils: 2 } }
      - { send: request, from: buyer }
      - { send: confirm, from: seller }
      - wait: P15D
      - { send: cancel, from: buyer }
      - expect: { status: cancelled, state: cancelled-late, incident: money-left, money: { authorized: 0, captured: 19000, refunded: 9500, paidOut: 0, balance: 9500 } }

  - name: "money-left: closed lifts end the lesson with no refund"
    start: { parties: { seller: vendor } }
    stock: { instructor: 1 }
    steps:
      - { send: pick, from: buyer, data: { startsAt: 2030-01-21T09:00:00Z, pupils: 2 } }
      - { send: request, from: buyer }
      - { send: confirm, from: seller }
      - wait: P19D
      - { send: lifts-closed }
      - expect: { status: cancelled, state: dropped, incident: money-left, money: { authorized: 0, captured: 19000, refunded: 0, paidOut: 0, balance: 19000 } }
