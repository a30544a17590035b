process: ./allotment.yaml
scenarios:
  - name: "promise: the loyal tenant's rent goes up by nine tenths"
    start: { buyerId: ada, parties: { seller: society } }
    stock: { plot: 3 }
    steps:
      - { send: offer-plot, from: platform }
      - { send: take, from: buyer }
      - wait: P3Y
      - expect: { incident: promise, money: { captured: 31900 } }

  - name: "incident: discounted years pay out a full rent until the money runs out"
    start: { buyerId: ada, parties: { seller: society } }
    stock: { plot: 3 }
    steps:
      - { send: offer-plot, from: platform }
      - { send: take, from: buyer }
      - wait: P7Y
      - expect: { incident: failed, data: { years: 8 } }

  - name: "incident: clearing that costs more than the deposit cannot be paid"
    start: { buyerId: ada, parties: { seller: society } }
    stock: { plot: 3 }
    steps:
      - { send: offer-plot, from: platform }
      - { send: take, from: buyer }
      - { send: give-notice, from: buyer }
      - { send: overgrown, from: seller, data: { clearing: 2501 } }
      - { send: accept-cost, from: buyer }
      - expect: { incident: failed, state: contested }

  - name: "incident: the whole deposit is refunded after part of it went on clearing"
    start: { buyerId: ada, parties: { seller: society } }
    stock: { plot: 3 }
    steps:
      - { send: offer-plot, from: platform }
      - { send: take, from: buyer }
      - { send: give-notice, from: buyer }
      - { send: overgrown, from: seller, data: { clearing: 1000 } }
      - { send: accept-cost, from: buyer }
      - expect: { incident: failed, state: returned }

  - name: "stock-stuck: an unanswered offer keeps the plot empty"
    start: { buyerId: ada, parties: { seller: society } }
    stock: { plot: 3 }
    steps:
      - { send: offer-plot, from: platform }
      - wait: P400D
      - expect: { state: offered, status: waiting, stock: { plot: 2 } }

  - name: "money-left: an evicted tenant's deposit goes nowhere"
    start: { buyerId: ada, parties: { seller: society } }
    stock: { plot: 3 }
    script: { chargeBuyer: [ok, ok, fail] }
    steps:
      - { send: offer-plot, from: platform }
      - { send: take, from: buyer }
      - wait: P1Y
      - wait: P40D
      - expect: { state: evicted, money: { balance: 2500 } }

  - name: "promise: paying arrears takes the key deposit again"
    start: { buyerId: ada, parties: { seller: society } }
    stock: { plot: 3 }
    script: { chargeBuyer: [ok, ok, fail] }
    steps:
      - { send: offer-plot, from: platform }
      - { send: take, from: buyer }
      - wait: P1Y
      - { send: pay-rent, from: buyer }
      - expect: { incident: promise }

  - name: "promise: a year paid late is not counted"
    start: { buyerId: ada, parties: { seller: society } }
    stock: { plot: 3 }
    script: { chargeBuyer: [ok, ok, fail] }
    steps:
      - { send: offer-plot, from: platform }
      - { send: take, from: buyer }
      - wait: P1Y
      - { send: pay-rent, from: buyer }
      - expect: { incident: promise, data: { years: 1 } }

  - name: "party-sets-amount: the society's own figure is paid when the tenant says nothing"
    start: { buyerId: ada, parties: { seller: society } }
    stock: { plot: 3 }
    steps:
      - { send: offer-plot, from: platform }
      - { send: take, from: buyer }
      - { send: give-notice, from: buyer }
      - { send: overgrown, from: seller, data: { clearing: 2000 } }
      - wait: P30D
      - expect: { state: returned, money: { paidOut: 7600, refunded: 500 } }

  - name: "incident: a card that pays the deposit but not the rent stops the letting"
    start: { buyerId: ada, parties: { seller: society } }
    stock: { plot: 3 }
    script: { chargeBuyer: [ok, fail] }
    steps:
      - { send: offer-plot, from: platform }
      - { send: take, from: buyer }
      - expect: { incident: failed, money: { balance: 2500 } }

  - name: "incident: an overgrown plot is reported with no cost"
    start: { buyerId: ada, parties: { seller: society } }
    stock: { plot: 3 }
    steps:
      - { send: offer-plot, from: platform }
      - { send: take, from: buyer }
      - { send: give-notice, from: buyer }
      - { send: overgrown, from: seller }
      - { send: accept-cost, from: buyer }
      - expect: { incident: expression }

  - name: "incident: a tenancy cannot be renewed a third time"
    start: { buyerId: ada, parties: { seller: society } }
    stock: { plot: 3 }
    steps:
      - { send: offer-plot, from: platform }
      - { send: take, from: buyer }
      - wait: P3Y
      - expect: { incident: loop }
