process: ./cottage-stay.yaml
scenarios:
  - name: "hold-expires: the deposit of a long stay is held from arrival"
    start: { parties: { seller: shop } }
    stock: { harbour-cottage: 1 }
    steps:
      - { send: choose-dates, from: buyer, data: { arrival: '2030-02-01T15:00:00Z', nights: 7 } }
      - { send: pay, from: buyer }
      - { send: accept, from: seller }
      - wait: P38DT16H
      - { send: claim, from: seller, data: { cost: 5000 } }
      - { send: admit, from: buyer }
      - expect: { state: settled, data: { lastError: { action: capturePayment, code: hold-expired, message: "the hold has expired: it lasts 7 days" } } }
  - name: "hold-expires: a late claim and a silent guest outlast the deposit"
    start: { parties: { seller: shop } }
    stock: { harbour-cottage: 1 }
    steps:
      - { send: choose-dates, from: buyer, data: { arrival: '2030-02-01T15:00:00Z', nights: 3 } }
      - { send: pay, from: buyer }
      - { send: accept, from: seller }
      - wait: P34DT16H
      - wait: P1DT22H
      - { send: claim, from: seller, data: { cost: 5000 } }
      - wait: P4DT12H
      - { send: uphold, from: platform }
      - expect: { state: settled, data: { lastError: { action: capturePayment, code: hold-expired, message: "the hold has expired: it lasts 7 days" } } }
  - name: "hold-expires: each amended claim starts the two days again"
    start: { parties: { seller: shop } }
    stock: { harbour-cottage: 1 }
    steps:
      - { send: choose-dates, from: buyer, data: { arrival: '2030-02-01T15:00:00Z', nights: 3 } }
      - { send: pay, from: buyer }
      - { send: accept, from: seller }
      - wait: P34DT16H
      - wait: P1DT22H
      - { send: claim, from: seller, data: { cost: 5000 } }
      - wait: P1DT23H
      - { send: amend-claim, from: seller, data: { cost: 4000 } }
      - wait: P1DT23H
      - { send: amend-claim, from: seller, data: { cost: 3000 } }
      - wait: P1D
      - { send: admit, from: buyer }
      - expect: { state: settled, data: { lastError: { action: capturePayment, code: hold-expired, message: "the hold has expired: it lasts 7 days" } } }
  - name: "incident: an amended claim passes the deposit"
    start: { parties: { seller: shop } }
    stock: { harbour-cottage: 1 }
    steps:
      - { send: choose-dates, from: buyer, data: { arrival: '2030-02-01T15:00:00Z', nights: 3 } }
      - { send: pay, from: buyer }
      - { send: accept, from: seller }
      - wait: P34DT16H
      - { send: claim, from: seller, data: { cost: 5000 } }
      - { send: amend-claim, from: seller, data: { cost: 30001 } }
      - { send: admit, from: buyer }
      - expect: { state: settled, data: { lastError: { action: capturePayment, code: money, message: "£300.01 is more than what is authorized, £300.00" } }, money: { captured: 42000 } }
  - name: "party-sets-amount: a claim that the guest ignores is paid as the owner wrote it"
    start: { parties: { seller: shop } }
    stock: { harbour-cottage: 1 }
    steps:
      - { send: choose-dates, from: buyer, data: { arrival: '2030-02-01T15:00:00Z', nights: 3 } }
      - { send: pay, from: buyer }
      - { send: accept, from: seller }
      - wait: P34DT16H
      - { send: claim, from: seller, data: { cost: 29000 } }
      - wait: P2D
      - expect: { status: completed, money: { paidOut: 64700 } }
  - name: "stock-stuck: going back from the payment keeps the nights"
    start: { parties: { seller: shop } }
    stock: { harbour-cottage: 1 }
    steps:
      - { send: choose-dates, from: buyer, data: { arrival: '2030-02-01T15:00:00Z', nights: 3 } }
      - { send: go-back, from: buyer }
      - { send: choose-dates, from: buyer, data: { arrival: '2030-02-01T15:00:00Z', nights: 3 } }
      - wait: P400D
      - expect: { status: waiting, state: browsing, money: { captured: 0, authorized: 0 } }
  - name: "incident: a move onto nights that are taken is not handled"
    start: { parties: { seller: shop } }
    stock: { harbour-cottage: 1 }
    script: { reserveStock: [ok, fail] }
    steps:
      - { send: choose-dates, from: buyer, data: { arrival: '2030-02-01T15:00:00Z', nights: 3 } }
      - { send: pay, from: buyer }
      - { send: accept, from: seller }
      - { send: change-dates, from: buyer, data: { arrival: '2030-03-01T15:00:00Z', nights: 3 } }
      - expect: { status: incident, incident: failed, state: booked }
  - name: "money-left: a card declined for a further night ends the booking with the rent kept"
    start: { parties: { seller: shop } }
    stock: { harbour-cottage: 1 }
    script: { chargeBuyer: [fail] }
    steps:
      - { send: choose-dates, from: buyer, data: { arrival: '2030-02-01T15:00:00Z', nights: 3 } }
      - { send: pay, from: buyer }
      - { send: accept, from: seller }
      - { send: change-dates, from: buyer, data: { arrival: '2030-02-01T15:00:00Z', nights: 4 } }
      - expect: { state: lapsed, incident: money-left, money: { balance: 42000 } }
  - name: "money-left: a cancellation does not refund the nights that were added"
    start: { parties: { seller: shop } }
    stock: { harbour-cottage: 1 }
    steps:
      - { send: choose-dates, from: buyer, data: { arrival: '2030-02-01T15:00:00Z', nights: 3 } }
      - { send: pay, from: buyer }
      - { send: accept, from: seller }
      - { send: change-dates, from: buyer, data: { arrival: '2030-02-01T15:00:00Z', nights: 4 } }
      - { send: cancel, from: buyer }
      - expect: { state: cancelled, incident: money-left, money: { balance: 14000 } }
  - name: "incident: a contested claim without photos cannot be passed on"
    start: { parties: { seller: shop } }
    stock: { harbour-cottage: 1 }
    steps:
      - { send: choose-dates, from: buyer, data: { arrival: '2030-02-01T15:00:00Z', nights: 3 } }
      - { send: pay, from: buyer }
      - { send: accept, from: seller }
      - wait: P34DT16H
      - { send: claim, from: seller, data: { cost: 5000 } }
      - { send: contest, from: buyer }
      - expect: { status: incident, incident: expression, state: contested }
  - name: "money-stuck: a guest who ignores a claim keeps the rent and the deposit waiting"
    start: { parties: { seller: shop } }
    stock: { harbour-cottage: 1 }
    steps:
      - { send: choose-dates, from: buyer, data: { arrival: '2030-02-01T15:00:00Z', nights: 3 } }
      - { send: pay, from: buyer }
      - { send: accept, from: seller }
      - wait: P34DT16H
      - { send: claim, from: seller, data: { cost: 5000 } }
      - wait: P400D
      - expect: { status: waiting, state: claimed, money: { balance: 42000 } }
  - name: "incident: a claim is taken from a deposit that was never held"
    start: { parties: { seller: shop } }
    stock: { harbour-cottage: 1 }
    script: { authorizePayment: [ok, fail] }
    steps:
      - { send: choose-dates, from: buyer, data: { arrival: '2030-02-01T15:00:00Z', nights: 3 } }
      - { send: pay, from: buyer }
      - { send: accept, from: seller }
      - wait: P34DT16H
      - { send: claim, from: seller, data: { cost: 5000 } }
      - { send: admit, from: buyer }
      - expect: { state: settled, data: { lastError: { action: capturePayment, code: money, message: "there is no open authorization named \"deposit\" to capture" } }, money: { captured: 42000 } }
