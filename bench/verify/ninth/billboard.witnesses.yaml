process: ./billboard.yaml
scenarios:
  - name: "hold-expires: two slow rounds of artwork outlast the hold"
    start: { buyerId: agency, parties: { seller: owner } }
    stock: { panel: 1 }
    steps:
      - { send: option, from: buyer, data: { weeks: 2, brand: Fizz } }
      - { send: book, from: buyer }
      - wait: PT71H
      - { send: submit, from: buyer, data: { artwork: a } }
      - wait: PT23H
      - { send: reject, from: seller }
      - wait: PT71H
      - { send: submit, from: buyer, data: { artwork: b } }
      - wait: PT23H
      - { send: approve, from: seller }
      - expect: { state: lapsed, calls: { capturePayment: 1 }, money: { captured: 0 } }

  - name: "hold-expires: a third round of artwork outlasts the hold"
    start: { buyerId: agency, parties: { seller: owner } }
    stock: { panel: 1 }
    steps:
      - { send: option, from: buyer, data: { weeks: 2, brand: Fizz } }
      - { send: book, from: buyer }
      - wait: PT47H
      - { send: submit, from: buyer, data: { artwork: a } }
      - wait: PT23H
      - { send: reject, from: seller }
      - wait: PT47H
      - { send: submit, from: buyer, data: { artwork: b } }
      - wait: PT23H
      - { send: reject, from: seller }
      - wait: PT47H
      - { send: submit, from: buyer, data: { artwork: c } }
      - { send: approve, from: seller }
      - expect: { state: lapsed, calls: { capturePayment: 1 }, money: { captured: 0 } }

  - name: "incident: fee and payout both round up on an agreed odd rate"
    start: { buyerId: agency, parties: { seller: owner } }
    stock: { panel: 1 }
    steps:
      - { send: option, from: buyer, data: { weeks: 2, brand: Fizz } }
      - { send: bid, from: buyer, data: { bid: 30010 } }
      - { send: take-bid, from: seller }
      - { send: book, from: buyer }
      - { send: submit, from: buyer, data: { artwork: a.pdf } }
      - { send: approve, from: seller }
      - { send: pasted, from: seller }
      - wait: P2W
      - expect: { incident: failed, state: week-over }

  - name: "money-left: the owner's share rounds down and a cent stays behind"
    start: { buyerId: agency, parties: { seller: owner } }
    stock: { panel: 1 }
    steps:
      - { send: option, from: buyer, data: { weeks: 2, brand: Fizz } }
      - { send: bid, from: buyer, data: { bid: 10001 } }
      - { send: take-bid, from: seller }
      - { send: book, from: buyer }
      - { send: submit, from: buyer, data: { artwork: a.pdf } }
      - { send: approve, from: seller }
      - { send: pasted, from: seller }
      - wait: P2W
      - expect: { state: finished, money: { balance: 2 } }

  - name: "incident: damage after the first week refunds weeks that were paid out"
    start: { buyerId: agency, parties: { seller: owner } }
    stock: { panel: 1 }
    steps:
      - { send: option, from: buyer, data: { weeks: 2, brand: Fizz } }
      - { send: book, from: buyer }
      - { send: submit, from: buyer, data: { artwork: a.pdf } }
      - { send: approve, from: seller }
      - { send: pasted, from: seller }
      - wait: P1W
      - { send: report-damage, from: buyer }
      - wait: P3D
      - expect: { incident: failed, state: cut-short }

  - name: "incident: artwork approved by silence is pasted with nothing captured"
    start: { buyerId: agency, parties: { seller: owner } }
    stock: { panel: 1 }
    steps:
      - { send: option, from: buyer, data: { weeks: 2, brand: Fizz } }
      - { send: book, from: buyer }
      - { send: submit, from: buyer, data: { artwork: a } }
      - wait: P1D
      - { send: pasted, from: seller }
      - expect: { incident: failed, money: { captured: 0 } }

  - name: "stock-stuck: a bid that nobody answers keeps the panel"
    start: { buyerId: agency, parties: { seller: owner } }
    stock: { panel: 1 }
    steps:
      - { send: option, from: buyer, data: { weeks: 2, brand: Fizz } }
      - { send: bid, from: buyer, data: { bid: 30000 } }
      - wait: P400D
      - expect: { state: bidding, status: waiting, stock: { panel: 0 } }

  - name: "money-stuck: artwork that the owner never looks at keeps the hold"
    start: { buyerId: agency, parties: { seller: owner } }
    stock: { panel: 1 }
    steps:
      - { send: option, from: buyer, data: { weeks: 2, brand: Fizz } }
      - { send: book, from: buyer }
      - { send: submit, from: buyer, data: { artwork: a } }
      - wait: P400D
      - expect: { state: vetting, status: waiting, money: { authorized: 89000 } }

  - name: "incident: the closing notice needs a brand that was left out"
    start: { buyerId: agency, parties: { seller: owner } }
    stock: { panel: 1 }
    steps:
      - { send: option, from: buyer, data: { weeks: 1 } }
      - { send: book, from: buyer }
      - { send: submit, from: buyer, data: { artwork: a.pdf } }
      - { send: approve, from: seller }
      - { send: pasted, from: seller }
      - wait: P1W
      - expect: { incident: expression, state: finished }

  - name: "promise: each repair pays for the pasting again"
    start: { buyerId: agency, parties: { seller: owner } }
    stock: { panel: 1 }
    steps:
      - { send: option, from: buyer, data: { weeks: 2, brand: Fizz } }
      - { send: book, from: buyer }
      - { send: submit, from: buyer, data: { artwork: a.pdf } }
      - { send: approve, from: seller }
      - { send: pasted, from: seller }
      - { send: report-damage, from: buyer }
      - { send: repaired, from: seller }
      - { send: pasted, from: seller }
      - expect: { incident: promise, money: { paidOut: 18000 } }

  - name: "money-left: campaigns of five or six weeks stop after four"
    start: { buyerId: agency, parties: { seller: owner } }
    stock: { panel: 1 }
    steps:
      - { send: option, from: buyer, data: { weeks: 5 } }
      - { send: book, from: buyer }
      - { send: submit, from: buyer, data: { artwork: a.pdf } }
      - { send: approve, from: seller }
      - { send: pasted, from: seller }
      - wait: P4W
      - expect: { state: finished, money: { balance: 40000 } }

  - name: "incident: a booking of no weeks still pays out a week"
    start: { buyerId: agency, parties: { seller: owner } }
    stock: { panel: 1 }
    steps:
      - { send: option, from: buyer, data: { weeks: 0 } }
      - { send: book, from: buyer }
      - { send: submit, from: buyer, data: { artwork: a.pdf } }
      - { send: approve, from: seller }
      - { send: pasted, from: seller }
      - wait: P1W
      - expect: { incident: failed, state: week-over }
