process: ./seat-licence.yaml
scenarios:
  - name: "unpaid-delivery: a cancelled trial keeps the full licence"
    steps:
      - { send: cancel, from: buyer }
      - expect: { status: cancelled, state: abandoned, incident: null, money: { authorized: 0, captured: 0, refunded: 0, paidOut: 0, fees: 0, balance: 0 }, data: { itemDeliveryStatus: delivered } }

  - name: "unpaid-delivery: the guarantee gives the money back and leaves the licence on"
    steps:
      - { send: subscribe, from: buyer }
      - wait: P3D
      - { send: money-back, from: buyer }
      - expect: { status: cancelled, state: refunded, incident: null, money: { authorized: 0, captured: 3600, refunded: 3600, paidOut: 0, fees: 0, balance: 0 }, data: { itemDeliveryStatus: delivered } }

  - name: "unpaid-delivery: the licence goes out before a first charge that fails three times"
    script: { chargeBuyer: [ fail, fail, fail ] }
    steps:
      - { send: subscribe, from: buyer }
      - wait: P7D
      - expect: { status: cancelled, state: abandoned, incident: null, money: { authorized: 0, captured: 0, refunded: 0, paidOut: 0, fees: 0, balance: 0 }, data: { itemDeliveryStatus: delivered } }

  - name: "incident: a third extension overruns the trial's visits"
    steps:
      - { send: extend-trial }
      - { send: extend-trial }
      - { send: extend-trial }
      - expect: { status: incident, state: trial, incident: loop, money: { authorized: 0, captured: 0, refunded: 0, paidOut: 0, fees: 0, balance: 0 } }

  - name: "incident: outage credits are never counted, and the fifth is more than was paid"
    steps:
      - { send: subscribe, from: buyer }
      - { send: outage-credit }
      - { send: outage-credit }
      - { send: outage-credit }
      - { send: outage-credit }
      - { send: outage-credit }
      - expect: { status: incident, state: active, incident: failed, money: { authorized: 0, captured: 3600, refunded: 3600, paidOut: 0, fees: 0, balance: 0 } }

  - name: "party-sets-amount: a team of no seats gets the licence for nothing"
    steps:
      - { send: set-seats, from: buyer, data: { seats: 0 } }
      - { send: subscribe, from: buyer }
      - expect: { status: waiting, state: active, incident: null, money: { authorized: 0, captured: 0, refunded: 0, paidOut: 0, fees: 0, balance: 0 } }

  - name: "incident: dropping to no seats breaks the renewal"
    steps:
      - { send: subscribe, from: buyer }
      - { send: drop-seats, from: buyer, data: { nextSeats: 0 } }
      - wait: P1M
      - expect: { status: incident, state: renewing, incident: expression, money: { authorized: 0, captured: 3600, refunded: 0, paidOut: 0, fees: 0, balance: 3600 } }

  - name: "incident: added seats take a team past fifty"
    steps:
      - { send: subscribe, from: buyer }
      - { send: add-seats, from: buyer, data: { extra: 20 } }
      - { send: add-seats, from: buyer, data: { extra: 20 } }
      - { send: add-seats, from: buyer, data: { extra: 20 } }
      - expect: { status: incident, state: active, incident: expression, money: { authorized: 0, captured: 75600, refunded: 0, paidOut: 0, fees: 0, balance: 75600 } }

  - name: "incident: a card is declined for added seats"
    script: { chargeBuyer: [ ok, fail ] }
    steps:
      - { send: subscribe, from: buyer }
      - { send: add-seats, from: buyer, data: { extra: 1 } }
      - expect: { status: incident, state: active, incident: failed, money: { authorized: 0, captured: 3600, refunded: 0, paidOut: 0, fees: 0, balance: 3600 } }

  - name: "party-sets-amount: an overdue customer sends a seat price with the new card"
    script: { chargeBuyer: [ ok, fail ] }
    steps:
      - { send: subscribe, from: buyer }
      - wait: P1M
      - { send: new-card, from: buyer, data: { paymentMethod: card-2, price: 100 } }
      - expect: { status: waiting, state: active, incident: null, money: { authorized: 0, captured: 3900, refunded: 0, paidOut: 0, fees: 0, balance: 3900 } }

  - name: "money-left: months are paid for and the licence is never delivered"
    steps:
      - { send: subscribe, from: buyer }
      - { send: cancel, from: buyer }
      - wait: P1M
      - expect: { status: completed, state: ended, incident: null, money: { authorized: 0, captured: 3600, refunded: 0, paidOut: 0, fees: 0, balance: 3600 }, ran: [ deliverItemSampleToBuyer, chargeBuyer, revokeItem ] }

  - name: "incident: the limit on retries counts over the licence's whole life"
    script: { chargeBuyer: [ ok, fail, ok, fail, ok, fail ] }
    steps:
      - { send: subscribe, from: buyer }
      - wait: P3M
      - expect: { status: incident, state: declined, incident: loop, money: { authorized: 0, captured: 10800, refunded: 0, paidOut: 0, fees: 0, balance: 10800 } }
