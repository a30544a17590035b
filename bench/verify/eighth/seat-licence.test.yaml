process: ./seat-licence.yaml
scenarios:
  - name: a team subscribes, adds seats, renews and leaves
    steps:
      - { send: set-seats, from: buyer, data: { seats: 5 } }
      - wait: P14D
      - { send: add-seats, from: buyer, data: { extra: 2 } }
      - wait: P1M
      - { send: cancel, from: buyer }
      - wait: P1M
      - expect: { status: completed, state: ended, money: { captured: 16800, balance: 16800 } }

  - name: a trial is cancelled for nothing
    steps:
      - wait: P3D
      - { send: cancel, from: buyer }
      - expect: { status: cancelled, state: abandoned, money: { balance: 0 } }
