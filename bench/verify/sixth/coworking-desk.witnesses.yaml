process: ./coworking-desk.yaml
scenarios:
  - name: "stock-stuck: desks stay reserved after a first card is declined"
    start: { parties: { seller: vendor } }
    stock: { desk: 10 }
    script: { chargeBuyer: [ fail ] }
    steps:
      - { send: choose, from: buyer, data: { desks: 2 } }
      - { send: join, from: buyer }
      - wait: P400D
      - expect: { status: waiting, state: first-card-declined, incident: null, money: { authorized: 0, captured: 0, refunded: 0, paidOut: 0, balance: 0 }, ran: [ reserveStock ] }

  - name: "stock-stuck: the checkout times out into itself"
    start: { parties: { seller: vendor } }
    stock: { desk: 10 }
    steps:
      - { send: choose, from: buyer, data: { desks: 2 } }
      - wait: P10D
      - expect: { status: waiting, state: checkout, incident: null, money: { authorized: 0, captured: 0, refunded: 0, paidOut: 0, balance: 0 }, ran: [ reserveStock ] }

  - name: "unpaid-delivery: a member who withdraws keeps the door pass"
    start: { parties: { seller: vendor } }
    stock: { desk: 10 }
    steps:
      - { send: choose, from: buyer, data: { desks: 2 } }
      - { send: join, from: buyer }
      - { send: withdraw, from: buyer }
      - expect: { status: cancelled, state: withdrawn, incident: null, money: { authorized: 0, captured: 44000, refunded: 44000, paidOut: 0, balance: 0 }, data: { itemDeliveryStatus: delivered } }

  - name: "unpaid-delivery: the pass is issued before the first card is tried"
    start: { parties: { seller: vendor } }
    stock: { desk: 10 }
    script: { chargeBuyer: [ fail ] }
    steps:
      - { send: choose, from: buyer, data: { desks: 2 } }
      - { send: join, from: buyer }
      - wait: PT12H
      - expect: { status: cancelled, state: abandoned, incident: null, money: { authorized: 0, captured: 0, refunded: 0, paidOut: 0, balance: 0 }, data: { itemDeliveryStatus: delivered } }

  - name: "incident: failures are not reset on reinstating, so the next decline has no reminder"
    start: { parties: { seller: vendor } }
    stock: { desk: 10 }
    script: { chargeBuyer: [ ok, fail, fail, fail, ok, fail ] }
    steps:
      - { send: choose, from: buyer, data: { desks: 2 } }
      - { send: join, from: buyer }
      - wait: P7D
      - wait: P32D
      - { send: reinstate, from: buyer }
      - wait: P32D
      - expect: { status: incident, state: past-due, incident: expression, money: { authorized: 0, captured: 88000, refunded: 0, paidOut: 77440, balance: 0 } }

  - name: "incident: the card is tried a fourth time, for which there is no reminder"
    start: { parties: { seller: vendor } }
    stock: { desk: 10 }
    script: { chargeBuyer: [ ok, fail, fail, fail, fail ] }
    steps:
      - { send: choose, from: buyer, data: { desks: 2 } }
      - { send: join, from: buyer }
      - wait: P7D
      - wait: P37D
      - expect: { status: incident, state: past-due, incident: expression, money: { authorized: 0, captured: 44000, refunded: 0, paidOut: 38720, balance: 0 } }

  - name: "incident: a declined renewal has nowhere to go"
    start: { parties: { seller: vendor } }
    stock: { desk: 10 }
    script: { chargeBuyer: [ ok, fail ] }
    steps:
      - { send: choose, from: buyer, data: { desks: 2 } }
      - { send: join, from: buyer }
      - wait: P7D
      - wait: P25D
      - expect: { status: incident, state: renewing, incident: failed, money: { authorized: 0, captured: 44000, refunded: 0, paidOut: 38720, balance: 0 } }

  - name: "incident: an upgrade in a full house has nowhere to go"
    start: { parties: { seller: vendor } }
    stock: { desk: 2 }
    steps:
      - { send: choose, from: buyer, data: { desks: 2 } }
      - { send: join, from: buyer }
      - wait: P7D
      - { send: upgrade, from: buyer, data: { added: 1 } }
      - expect: { status: incident, state: active, incident: failed, money: { authorized: 0, captured: 44000, refunded: 0, paidOut: 38720, balance: 0 } }

  - name: "incident: renewal reads a downgrade that was never asked for"
    start: { parties: { seller: vendor } }
    stock: { desk: 10 }
    steps:
      - { send: choose, from: buyer, data: { desks: 2 } }
      - { send: join, from: buyer }
      - wait: P7D
      - wait: P25D
      - expect: { status: incident, state: resizing, incident: expression, money: { authorized: 0, captured: 44000, refunded: 0, paidOut: 38720, balance: 0 } }

  - name: "party-sets-amount: a suspended member comes back with no desks and pays nothing"
    start: { parties: { seller: vendor } }
    stock: { desk: 10 }
    script: { chargeBuyer: [ ok, fail, fail, fail ] }
    steps:
      - { send: choose, from: buyer, data: { desks: 2 } }
      - { send: join, from: buyer }
      - wait: P7D
      - wait: P32D
      - { send: reinstate, from: buyer, data: { desks: 0 } }
      - expect: { status: waiting, state: active, incident: null, money: { authorized: 0, captured: 44000, refunded: 0, paidOut: 38720, balance: 0 } }

  - name: "money-left: an upgrade in the last month is never paid to the host"
    start: { parties: { seller: vendor } }
    stock: { desk: 10 }
    steps:
      - { send: choose, from: buyer, data: { desks: 2 } }
      - { send: join, from: buyer }
      - wait: P7D
      - { send: upgrade, from: buyer, data: { added: 1 } }
      - { send: give-notice, from: buyer }
      - wait: P25D
      - expect: { status: completed, state: left, incident: null, money: { authorized: 0, captured: 66000, refunded: 0, paidOut: 38720, balance: 22000 } }

  - name: "money-left: the payment that reinstates a member who then leaves stays behind"
    start: { parties: { seller: vendor } }
    stock: { desk: 10 }
    script: { chargeBuyer: [ ok, fail, fail, fail ] }
    steps:
      - { send: choose, from: buyer, data: { desks: 2 } }
      - { send: join, from: buyer }
      - wait: P7D
      - wait: P32D
      - { send: reinstate, from: buyer }
      - { send: give-notice, from: buyer }
      - wait: P32D
      - expect: { status: completed, state: left, incident: null, money: { authorized: 0, captured: 88000, refunded: 0, paidOut: 38720, balance: 44000 } }
