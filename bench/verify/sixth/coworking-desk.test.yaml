process: ./coworking-desk.yaml
scenarios:
  - name: "a member renews once and gives notice"
    start: { parties: { seller: vendor } }
    stock: { desk: 10 }
    steps:
      - { send: choose, from: buyer, data: { desks: 2 } }
      - { send: join, from: buyer }
      - wait: P7D
      - wait: P30D
      - { send: give-notice, from: buyer }
      - wait: P30D
      - expect: { status: completed, state: left, incident: null, money: { authorized: 0, captured: 88000, refunded: 0, paidOut: 77440, balance: 0 } }

  - name: "a member adds a desk"
    start: { parties: { seller: vendor } }
    stock: { desk: 10 }
    steps:
      - { send: choose, from: buyer, data: { desks: 2 } }
      - { send: join, from: buyer }
      - wait: P7D
      - { send: upgrade, from: buyer, data: { added: 1 } }
      - expect: { status: waiting, state: active, incident: null, money: { authorized: 0, captured: 66000, refunded: 0, paidOut: 58080, balance: 0 } }
