process: ./ski-lesson.yaml
scenarios:
  - name: "a lesson is booked, taught and paid out"
    start: { parties: { seller: vendor } }
    stock: { instructor: 1 }
    steps:
      - { send: pick, from: buyer, data: { startsAt: 2030-01-21T09:00:00Z, pupils: 2 } }
      - { send: request, from: buyer }
      - { send: confirm, from: seller }
      - wait: P24D
      - expect: { status: completed, state: paid-out, incident: null, money: { authorized: 0, captured: 19000, refunded: 0, paidOut: 16150, balance: 0 } }

  - name: "an early cancellation is free"
    start: { parties: { seller: vendor } }
    stock: { instructor: 1 }
    steps:
      - { send: pick, from: buyer, data: { startsAt: 2030-01-21T09:00:00Z, pupils: 2 } }
      - { send: request, from: buyer }
      - { send: confirm, from: seller }
      - wait: P2D
      - { send: cancel, from: buyer }
      - expect: { status: cancelled, state: refunded, incident: null, money: { authorized: 0, captured: 19000, refunded: 19000, paidOut: 0, balance: 0 } }
