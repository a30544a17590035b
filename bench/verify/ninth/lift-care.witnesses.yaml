process: ./lift-care.yaml
scenarios:
  - name: "promise: a fifth quarter is billed"
    start: { buyerId: block, parties: { seller: firm } }
    steps:
      - { send: propose, from: seller, data: { lifts: 2 } }
      - { send: sign, from: buyer }
      - { send: serviced, from: seller }
      - wait: P93D
      - { send: serviced, from: seller }
      - wait: P93D
      - { send: serviced, from: seller }
      - wait: P93D
      - { send: serviced, from: seller }
      - wait: P93D
      - expect: { incident: promise, data: { quarter: 5 } }

  - name: "incident: lifts are added past the limit of eight"
    start: { buyerId: block, parties: { seller: firm } }
    steps:
      - { send: propose, from: seller, data: { lifts: 7 } }
      - { send: sign, from: buyer }
      - { send: serviced, from: seller }
      - { send: ask-extra, from: buyer, data: { extra: 2 } }
      - { send: add-lifts, from: seller }
      - expect: { incident: expression }

  - name: "incident: outages are credited until a single lift's quarter runs out"
    start: { buyerId: block, parties: { seller: firm } }
    steps:
      - { send: propose, from: seller, data: { lifts: 1 } }
      - { send: sign, from: buyer }
      - { send: serviced, from: seller }
      - { send: outage, from: platform }
      - { send: outage, from: platform }
      - { send: outage, from: platform }
      - { send: outage, from: platform }
      - { send: outage, from: platform }
      - { send: outage, from: platform }
      - { send: outage, from: platform }
      - { send: outage, from: platform }
      - { send: outage, from: platform }
      - { send: outage, from: platform }
      - { send: outage, from: platform }
      - expect: { incident: failed, money: { refunded: 45000 } }

  - name: "incident: a missed visit in a later quarter refunds what was paid out"
    start: { buyerId: block, parties: { seller: firm } }
    steps:
      - { send: propose, from: seller, data: { lifts: 2 } }
      - { send: sign, from: buyer }
      - { send: serviced, from: seller }
      - wait: P93D
      - wait: P30D
      - expect: { incident: failed, state: visit-due }

  - name: "unpaid-delivery: a missed first visit is refunded and the cover stays on"
    start: { buyerId: block, parties: { seller: firm } }
    steps:
      - { send: propose, from: seller, data: { lifts: 2 } }
      - { send: sign, from: buyer }
      - wait: P30D
      - expect: { state: terminated, data: { itemDeliveryStatus: delivered }, money: { captured: 90000, refunded: 90000 } }

  - name: "incident: the payout ignores outages that were credited"
    start: { buyerId: block, parties: { seller: firm } }
    steps:
      - { send: propose, from: seller, data: { lifts: 2 } }
      - { send: sign, from: buyer }
      - { send: serviced, from: seller }
      - { send: outage, from: platform }
      - wait: P3M
      - expect: { incident: failed, state: closing }

  - name: "money-left: a missed visit refunds only one lift"
    start: { buyerId: block, parties: { seller: firm } }
    steps:
      - { send: propose, from: seller, data: { lifts: 2 } }
      - { send: sign, from: buyer }
      - wait: P30D
      - expect: { state: terminated, money: { balance: 45000 } }

  - name: "incident: a declined card for extra lifts stops the contract"
    start: { buyerId: block, parties: { seller: firm } }
    script: { chargeBuyer: [ok, fail] }
    steps:
      - { send: propose, from: seller, data: { lifts: 2 } }
      - { send: sign, from: buyer }
      - { send: serviced, from: seller }
      - { send: ask-extra, from: buyer, data: { extra: 1 } }
      - { send: add-lifts, from: seller }
      - expect: { incident: failed, state: extending }

  - name: "money-left: a declined card for extra lifts ends the contract unsettled"
    start: { buyerId: block, parties: { seller: firm } }
    script: { chargeBuyer: [ok, fail] }
    steps:
      - { send: propose, from: seller, data: { lifts: 2 } }
      - { send: sign, from: buyer }
      - { send: serviced, from: seller }
      - { send: ask-extra, from: buyer, data: { extra: 1 } }
      - { send: add-lifts, from: seller }
      - wait: P10D
      - expect: { state: terminated, money: { balance: 90000 } }

  - name: "money-stuck: a renewed quarter with no visit is never refunded"
    start: { buyerId: block, parties: { seller: firm } }
    steps:
      - { send: propose, from: seller, data: { lifts: 2 } }
      - { send: sign, from: buyer }
      - { send: serviced, from: seller }
      - wait: P93D
      - wait: P400D
      - expect: { state: visit-due, status: waiting, money: { balance: 90000 } }

  - name: "incident: a declined quarter makes too many billings for the year"
    start: { buyerId: block, parties: { seller: firm } }
    script: { chargeBuyer: [ok, fail] }
    steps:
      - { send: propose, from: seller, data: { lifts: 2 } }
      - { send: sign, from: buyer }
      - { send: serviced, from: seller }
      - wait: P93D
      - { send: new-card, from: buyer, data: { paymentMethod: pm_card_visa } }
      - { send: serviced, from: seller }
      - wait: P93D
      - { send: serviced, from: seller }
      - wait: P93D
      - expect: { incident: loop }

  - name: "money-left: notice during a quarter ends the contract with the firm unpaid"
    start: { buyerId: block, parties: { seller: firm } }
    steps:
      - { send: propose, from: seller, data: { lifts: 2 } }
      - { send: sign, from: buyer }
      - { send: serviced, from: seller }
      - { send: give-notice, from: buyer }
      - expect: { state: expired, money: { balance: 90000 } }
