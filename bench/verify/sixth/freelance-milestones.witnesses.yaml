process: ./freelance-milestones.yaml
scenarios:
  - name: "incident: a fifth milestone is asked for, and there is none"
    start: { parties: { seller: vendor } }
    steps:
      - { send: sign, from: seller }
      - { send: fund, from: buyer }
      - { send: submit, from: seller, data: { link: draft } }
      - { send: approve, from: buyer }
      - { send: fund, from: buyer }
      - { send: submit, from: seller, data: { link: draft } }
      - { send: approve, from: buyer }
      - { send: fund, from: buyer }
      - { send: submit, from: seller, data: { link: draft } }
      - { send: approve, from: buyer }
      - { send: fund, from: buyer }
      - { send: submit, from: seller, data: { link: draft } }
      - { send: approve, from: buyer }
      - { send: fund, from: buyer }
      - expect: { status: incident, state: unfunded, incident: expression, money: { authorized: 0, captured: 300000, refunded: 0, paidOut: 270000, balance: 0 } }

  - name: "incident: a third round of changes is let in, past the bound of its counter"
    start: { parties: { seller: vendor } }
    steps:
      - { send: sign, from: seller }
      - { send: fund, from: buyer }
      - { send: submit, from: seller, data: { link: draft } }
      - { send: ask-changes, from: buyer, data: { reason: Too dark } }
      - { send: submit, from: seller, data: { link: draft } }
      - { send: ask-changes, from: buyer, data: { reason: Too dark } }
      - { send: submit, from: seller, data: { link: draft } }
      - { send: ask-changes, from: buyer, data: { reason: Too dark } }
      - expect: { status: incident, state: in-review, incident: expression, money: { authorized: 0, captured: 60000, refunded: 0, paidOut: 0, balance: 60000 } }

  - name: "promise: the rights pass with the last milestone unpaid"
    start: { parties: { seller: vendor } }
    steps:
      - { send: sign, from: seller }
      - { send: fund, from: buyer }
      - { send: submit, from: seller, data: { link: draft } }
      - { send: approve, from: buyer }
      - { send: fund, from: buyer }
      - { send: submit, from: seller, data: { link: draft } }
      - { send: approve, from: buyer }
      - { send: fund, from: buyer }
      - { send: submit, from: seller, data: { link: draft } }
      - { send: approve, from: buyer }
      - wait: P14D
      - expect: { status: completed, state: finished, incident: promise, money: { authorized: 0, captured: 250000, refunded: 0, paidOut: 225000, balance: 0 } }

  - name: "party-sets-amount: an unanswered split is paid at the freelancer's figure"
    start: { parties: { seller: vendor } }
    steps:
      - { send: sign, from: seller }
      - { send: fund, from: buyer }
      - { send: submit, from: seller, data: { link: draft } }
      - { send: ask-changes, from: buyer, data: { reason: Too dark } }
      - { send: submit, from: seller, data: { link: draft } }
      - { send: dispute, from: buyer, data: { reason: Still too dark } }
      - { send: offer-split, from: seller, data: { ask: 59000 } }
      - wait: P3D
      - expect: { status: cancelled, state: ended-early, incident: null, money: { authorized: 0, captured: 60000, refunded: 1000, paidOut: 59000, balance: 0 } }

  - name: "party-sets-amount: the freelancer can rule on the dispute"
    start: { parties: { seller: vendor } }
    steps:
      - { send: sign, from: seller }
      - { send: fund, from: buyer }
      - { send: submit, from: seller, data: { link: draft } }
      - { send: ask-changes, from: buyer, data: { reason: Too dark } }
      - { send: submit, from: seller, data: { link: draft } }
      - { send: dispute, from: buyer, data: { reason: Still too dark } }
      - wait: P5D
      - { send: rule, from: seller, data: { award: 59000 } }
      - expect: { status: cancelled, state: ended-early, incident: null, money: { authorized: 0, captured: 60000, refunded: 1000, paidOut: 59000, balance: 0 } }

  - name: "money-stuck: overdue work keeps the escrow when both sides go quiet"
    start: { parties: { seller: vendor } }
    steps:
      - { send: sign, from: seller }
      - { send: fund, from: buyer }
      - wait: P400D
      - expect: { status: waiting, state: overdue, incident: null, money: { authorized: 0, captured: 60000, refunded: 0, paidOut: 0, balance: 60000 } }

  - name: "money-stuck: an unanswered split keeps the escrow"
    start: { parties: { seller: vendor } }
    steps:
      - { send: sign, from: seller }
      - { send: fund, from: buyer }
      - { send: submit, from: seller, data: { link: draft } }
      - { send: ask-changes, from: buyer, data: { reason: Too dark } }
      - { send: submit, from: seller, data: { link: draft } }
      - { send: dispute, from: buyer, data: { reason: Still too dark } }
      - { send: offer-split, from: seller, data: { ask: 30000 } }
      - wait: P400D
      - expect: { status: waiting, state: split-offered, incident: null, money: { authorized: 0, captured: 60000, refunded: 0, paidOut: 0, balance: 60000 } }

  - name: "money-left: the client's share of a split is not refunded"
    start: { parties: { seller: vendor } }
    steps:
      - { send: sign, from: seller }
      - { send: fund, from: buyer }
      - { send: submit, from: seller, data: { link: draft } }
      - { send: ask-changes, from: buyer, data: { reason: Too dark } }
      - { send: submit, from: seller, data: { link: draft } }
      - { send: dispute, from: buyer, data: { reason: Still too dark } }
      - { send: offer-split, from: seller, data: { ask: 30000 } }
      - { send: take-split, from: buyer }
      - expect: { status: cancelled, state: ended-early, incident: money-left, money: { authorized: 0, captured: 60000, refunded: 0, paidOut: 30000, balance: 30000 } }

  - name: "money-left: a bonus is charged and never passed on"
    start: { parties: { seller: vendor } }
    steps:
      - { send: sign, from: seller }
      - { send: fund, from: buyer }
      - { send: submit, from: seller, data: { link: draft } }
      - { send: approve, from: buyer }
      - { send: fund, from: buyer }
      - { send: submit, from: seller, data: { link: draft } }
      - { send: approve, from: buyer }
      - { send: fund, from: buyer }
      - { send: submit, from: seller, data: { link: draft } }
      - { send: approve, from: buyer }
      - { send: fund, from: buyer }
      - { send: submit, from: seller, data: { link: draft } }
      - { send: approve, from: buyer }
      - { send: add-bonus, from: buyer, data: { bonus: 5000 } }
      - expect: { status: completed, state: finished, incident: null, money: { authorized: 0, captured: 305000, refunded: 0, paidOut: 270000, balance: 5000 } }

  - name: "incident: a split is bounded by the contract and not by the escrow"
    start: { parties: { seller: vendor } }
    steps:
      - { send: sign, from: seller }
      - { send: fund, from: buyer }
      - { send: submit, from: seller, data: { link: draft } }
      - { send: ask-changes, from: buyer, data: { reason: Too dark } }
      - { send: submit, from: seller, data: { link: draft } }
      - { send: dispute, from: buyer, data: { reason: Still too dark } }
      - { send: offer-split, from: seller, data: { ask: 60001 } }
      - { send: take-split, from: buyer }
      - expect: { status: incident, state: split-offered, incident: failed, money: { authorized: 0, captured: 60000, refunded: 0, paidOut: 0, balance: 60000 } }

  - name: "promise: a dropped dispute skips the release, and the milestone is funded twice"
    start: { parties: { seller: vendor } }
    steps:
      - { send: sign, from: seller }
      - { send: fund, from: buyer }
      - { send: submit, from: seller, data: { link: draft } }
      - { send: ask-changes, from: buyer, data: { reason: Too dark } }
      - { send: submit, from: seller, data: { link: draft } }
      - { send: dispute, from: buyer, data: { reason: Still too dark } }
      - { send: drop-dispute, from: buyer }
      - { send: fund, from: buyer }
      - expect: { status: incident, state: working, incident: promise, money: { authorized: 0, captured: 120000, refunded: 0, paidOut: 0, balance: 120000 } }

  - name: "unpaid-delivery: the work is delivered with the first draft, which is later refunded"
    start: { parties: { seller: vendor } }
    steps:
      - { send: sign, from: seller }
      - { send: fund, from: buyer }
      - { send: submit, from: seller, data: { link: draft } }
      - { send: ask-changes, from: buyer, data: { reason: Too dark } }
      - { send: resign, from: seller }
      - expect: { status: cancelled, state: ended-early, incident: promise, money: { authorized: 0, captured: 60000, refunded: 60000, paidOut: 0, balance: 0 }, data: { itemDeliveryStatus: delivered } }
