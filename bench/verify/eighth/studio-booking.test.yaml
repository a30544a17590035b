process: ./studio-booking.yaml
scenarios:
  - name: a booking runs over and the overtime is paid
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { live-room: 1 }
    steps:
      - { send: pick, from: buyer, data: { startsAt: 2030-02-01T10:00:00Z, hours: 3 } }
      - { send: pay, from: buyer }
      - { send: confirm, from: seller }
      - wait: P31DT14H
      - { send: log-overtime, from: seller, data: { minutes: 40 } }
      - { send: pay-overtime, from: buyer }
      - expect: { status: completed, state: settled, money: { captured: 22500, paidOut: 19800, fees: 2700, balance: 0 } }

  - name: an early cancellation is refunded
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { live-room: 1 }
    steps:
      - { send: pick, from: buyer, data: { startsAt: 2030-02-01T10:00:00Z, hours: 3 } }
      - { send: pay, from: buyer }
      - { send: confirm, from: seller }
      - { send: cancel, from: buyer }
      - expect: { status: cancelled, state: refunded, money: { captured: 18000, refunded: 18000, balance: 0 } }
