process: ./flower-wholesale.yaml
scenarios:
  - name: "stock-stuck: an order taken back to be amended keeps its boxes"
    start: { parties: { seller: shop } }
    stock: { roses: 100, tulips: 100 }
    steps:
      - { send: order, from: buyer, data: { roses: 5, tulips: 2 } }
      - { send: amend, from: buyer }
      - wait: P400D
      - expect: { status: waiting, state: drafting, stock: { roses: 95 } }
  - name: "incident: boxes that were short are refunded again as spoilt"
    start: { parties: { seller: shop } }
    stock: { roses: 100, tulips: 100 }
    steps:
      - { send: order, from: buyer, data: { roses: 10, tulips: 1 } }
      - { send: pay, from: buyer }
      - { send: confirm, from: seller }
      - { send: declare-short, from: seller, data: { short: 5 } }
      - { send: take-fewer, from: buyer }
      - { send: dispatch, from: seller }
      - { send: sign, from: buyer }
      - { send: report-spoilt, from: buyer, data: { flower: roses, spoilt: 10 } }
      - { send: allow, from: seller }
      - expect: { status: incident, incident: failed, state: crediting-roses }
  - name: "incident: a third shortfall returns more boxes than are left"
    start: { parties: { seller: shop } }
    stock: { roses: 100, tulips: 100 }
    steps:
      - { send: order, from: buyer, data: { roses: 20, tulips: 1 } }
      - { send: pay, from: buyer }
      - { send: confirm, from: seller }
      - { send: declare-short, from: seller, data: { short: 9 } }
      - { send: take-fewer, from: buyer }
      - { send: declare-short, from: seller, data: { short: 9 } }
      - { send: take-fewer, from: buyer }
      - { send: declare-short, from: seller, data: { short: 9 } }
      - { send: take-fewer, from: buyer }
      - expect: { status: incident, incident: failed, state: short-declared }
  - name: "incident: spoilt tulips are taken off the roses"
    start: { parties: { seller: shop } }
    stock: { roses: 100, tulips: 100 }
    steps:
      - { send: order, from: buyer, data: { roses: 1, tulips: 6 } }
      - { send: pay, from: buyer }
      - { send: confirm, from: seller }
      - { send: dispatch, from: seller }
      - { send: sign, from: buyer }
      - { send: report-spoilt, from: buyer, data: { flower: tulips, spoilt: 6 } }
      - { send: allow, from: seller }
      - expect: { status: incident, incident: failed, state: crediting-tulips }
  - name: "money-stuck: a shortfall that the florist never answers keeps the payment"
    start: { parties: { seller: shop } }
    stock: { roses: 100, tulips: 100 }
    steps:
      - { send: order, from: buyer, data: { roses: 5, tulips: 2 } }
      - { send: pay, from: buyer }
      - { send: confirm, from: seller }
      - { send: declare-short, from: seller, data: { short: 1 } }
      - wait: P400D
      - expect: { status: waiting, state: short-declared, money: { balance: 33136 } }
  - name: "money-left: an order called off for a shortfall is not refunded"
    start: { parties: { seller: shop } }
    stock: { roses: 100, tulips: 100 }
    steps:
      - { send: order, from: buyer, data: { roses: 5, tulips: 2 } }
      - { send: pay, from: buyer }
      - { send: confirm, from: seller }
      - { send: declare-short, from: seller, data: { short: 1 } }
      - { send: call-off, from: buyer }
      - expect: { state: lapsed, incident: money-left, money: { balance: 33136 } }
  - name: "incident: goodwill after the payout has nothing to come from"
    start: { parties: { seller: shop } }
    stock: { roses: 100, tulips: 100 }
    steps:
      - { send: order, from: buyer, data: { roses: 5, tulips: 2 } }
      - { send: pay, from: buyer }
      - { send: confirm, from: seller }
      - { send: dispatch, from: seller }
      - { send: sign, from: buyer }
      - wait: P1D
      - { send: goodwill, from: platform, data: { credit: 500 } }
      - expect: { status: incident, incident: failed, state: paid-out }
  - name: "party-sets-amount: spoilage that nobody checks is refunded as reported"
    start: { parties: { seller: shop } }
    stock: { roses: 100, tulips: 100 }
    steps:
      - { send: order, from: buyer, data: { roses: 5, tulips: 2 } }
      - { send: pay, from: buyer }
      - { send: confirm, from: seller }
      - { send: dispatch, from: seller }
      - { send: sign, from: buyer }
      - { send: report-spoilt, from: buyer, data: { flower: roses, spoilt: 4 } }
      - wait: P12D
      - expect: { status: completed, money: { refunded: 20928 } }
  - name: "hold-expires: each postponement counts from the day it is asked"
    start: { parties: { seller: shop } }
    stock: { roses: 100, tulips: 100 }
    steps:
      - { send: order, from: buyer, data: { roses: 5, tulips: 2 } }
      - { send: pay, from: buyer }
      - wait: P1D
      - { send: postpone, from: seller, data: { confirmBy: '2030-01-05T12:00:00Z' } }
      - wait: P3D
      - { send: postpone, from: seller, data: { confirmBy: '2030-01-08T20:00:00Z' } }
      - wait: P3DT10H
      - { send: confirm, from: seller }
      - expect: { state: lapsed, data: { lastError: { action: capturePayment, code: hold-expired, message: "the hold has expired: it lasts 7 days" } } }
  - name: "unpaid-delivery: unanswered spoilage refunds the whole order"
    start: { parties: { seller: shop } }
    stock: { roses: 100, tulips: 100 }
    steps:
      - { send: order, from: buyer, data: { roses: 5, tulips: 2 } }
      - { send: pay, from: buyer }
      - { send: confirm, from: seller }
      - { send: dispatch, from: seller }
      - { send: sign, from: buyer }
      - { send: report-spoilt, from: buyer, data: { flower: tulips, spoilt: 1 } }
      - wait: P5D
      - expect: { state: refunded, data: { itemDeliveryStatus: delivered }, money: { captured: 33136, refunded: 33136 } }
  - name: "money-left: an order with credited tulips closes without a payout"
    start: { parties: { seller: shop } }
    stock: { roses: 100, tulips: 100 }
    steps:
      - { send: order, from: buyer, data: { roses: 5, tulips: 2 } }
      - { send: pay, from: buyer }
      - { send: confirm, from: seller }
      - { send: dispatch, from: seller }
      - { send: sign, from: buyer }
      - { send: report-spoilt, from: buyer, data: { flower: tulips, spoilt: 1 } }
      - { send: allow, from: seller }
      - expect: { status: completed, money: { paidOut: 0, balance: 30302 } }
  - name: "money-stuck: an order with no date to confirm by keeps the hold"
    start: { parties: { seller: shop } }
    stock: { roses: 100, tulips: 100 }
    steps:
      - { send: order, from: buyer, data: { roses: 5, tulips: 2 } }
      - { send: pay, from: buyer }
      - wait: P400D
      - expect: { status: waiting, state: placed, money: { authorized: 33136 } }
