process: ./hardware-order.yaml
scenarios:
  - name: "party-sets-amount: the coupon outlives the basket that earned it"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { paint: 30, brush: 30 }
    steps:
      - { send: change, from: buyer, data: { tins: 3, brushes: 1 } }
      - { send: use-coupon, from: buyer, data: { code: SPRING15 } }
      - { send: change, from: buyer, data: { tins: 1, brushes: 1 } }
      - { send: check-out, from: buyer }
      - { send: pay-and-collect, from: buyer }
      - expect: { status: waiting, state: ready, incident: null, money: { authorized: 0, captured: 1620, refunded: 0, paidOut: 0, fees: 0, balance: 1620 } }

  - name: "stock-stuck: going back to the basket keeps the goods reserved"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { paint: 30, brush: 30 }
    steps:
      - { send: check-out, from: buyer }
      - { send: edit-basket, from: buyer }
      - wait: P3Y
      - expect: { status: waiting, state: basket, incident: null, money: { authorized: 0, captured: 0, refunded: 0, paidOut: 0, fees: 0, balance: 0 }, stock: { paint: 29, brush: 29 } }

  - name: "hold-expires: an order is back-ordered again and again"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { paint: 30, brush: 30 }
    steps:
      - { send: check-out, from: buyer }
      - { send: pay, from: buyer }
      - wait: P1D
      - { send: back-order, from: seller }
      - wait: P2D
      - { send: restocked, from: seller }
      - wait: P1D
      - { send: back-order, from: seller }
      - wait: P2D
      - { send: restocked, from: seller }
      - wait: P1D
      - { send: back-order, from: seller }
      - wait: P2D
      - { send: restocked, from: seller }
      - { send: picked, from: seller }
      - expect: { status: cancelled, state: abandoned, incident: null, money: { authorized: 0, captured: 0, refunded: 0, paidOut: 0, fees: 0, balance: 0 }, data: { lastError: { action: capturePayment, code: hold-expired, message: 'the hold has expired: it lasts 7 days' } } }

  - name: "hold-expires: slow picking on both sides of a back-order outlasts the hold"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { paint: 30, brush: 30 }
    steps:
      - { send: check-out, from: buyer }
      - { send: pay, from: buyer }
      - wait: P1DT23H
      - { send: back-order, from: seller }
      - wait: P3DT11H
      - { send: restocked, from: seller }
      - wait: P1DT23H
      - { send: picked, from: seller }
      - expect: { status: cancelled, state: abandoned, incident: null, money: { authorized: 0, captured: 0, refunded: 0, paidOut: 0, fees: 0, balance: 0 }, data: { lastError: { action: capturePayment, code: hold-expired, message: 'the hold has expired: it lasts 7 days' } } }

  - name: "money-stuck: the reminder about a back-order never ends it"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { paint: 30, brush: 30 }
    steps:
      - { send: check-out, from: buyer }
      - { send: pay, from: buyer }
      - { send: back-order, from: seller }
      - wait: P3Y
      - expect: { status: waiting, state: back-ordered, incident: null, money: { authorized: 3420, captured: 0, refunded: 0, paidOut: 0, fees: 0, balance: 0 } }

  - name: "unpaid-delivery: a collected order that is all returned still counts as delivered"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { paint: 30, brush: 30 }
    steps:
      - { send: check-out, from: buyer }
      - { send: pay, from: buyer }
      - { send: picked, from: seller }
      - { send: handed-over, from: seller }
      - { send: ask-return, from: buyer, data: { sku: paint, count: 1 } }
      - { send: take-back, from: seller }
      - { send: ask-return, from: buyer, data: { sku: brush, count: 1 } }
      - { send: take-back, from: seller }
      - expect: { status: completed, state: all-returned, incident: null, money: { authorized: 0, captured: 3420, refunded: 3420, paidOut: 0, fees: 0, balance: 0 }, data: { itemDeliveryStatus: delivered } }

  - name: "party-sets-amount: brushes count as tins towards the coupon, and a small basket costs less than one tin"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { paint: 30, brush: 30 }
    steps:
      - { send: change, from: buyer, data: { tins: 1, brushes: 2 } }
      - { send: use-coupon, from: buyer, data: { code: SPRING15 } }
      - { send: check-out, from: buyer }
      - { send: pay-and-collect, from: buyer }
      - expect: { status: waiting, state: ready, incident: null, money: { authorized: 0, captured: 2160, refunded: 0, paidOut: 0, fees: 0, balance: 2160 } }

  - name: "unpaid-delivery: brushes that come back one by one are miscounted, so a fully refunded order closes as delivered"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { paint: 30, brush: 30 }
    steps:
      - { send: change, from: buyer, data: { tins: 1, brushes: 2 } }
      - { send: check-out, from: buyer }
      - { send: pay, from: buyer }
      - { send: picked, from: seller }
      - { send: handed-over, from: seller }
      - { send: ask-return, from: buyer, data: { sku: paint, count: 1 } }
      - { send: take-back, from: seller }
      - { send: ask-return, from: buyer, data: { sku: brush, count: 1 } }
      - { send: take-back, from: seller }
      - { send: ask-return, from: buyer, data: { sku: brush, count: 1 } }
      - { send: take-back, from: seller }
      - wait: P30D
      - expect: { status: completed, state: closed, incident: null, money: { authorized: 0, captured: 3960, refunded: 3960, paidOut: 0, fees: 0, balance: 0 }, data: { itemDeliveryStatus: delivered } }

  - name: "money-left: the van's charge stays behind when everything is returned"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { paint: 30, brush: 30 }
    steps:
      - { send: change, from: buyer, data: { tins: 1, brushes: 1, method: van } }
      - { send: check-out, from: buyer }
      - { send: pay, from: buyer }
      - { send: picked, from: seller }
      - { send: handed-over, from: seller }
      - { send: ask-return, from: buyer, data: { sku: brush, count: 1 } }
      - { send: take-back, from: seller }
      - { send: ask-return, from: buyer, data: { sku: paint, count: 1 } }
      - { send: take-back, from: seller }
      - expect: { status: completed, state: all-returned, incident: null, money: { authorized: 0, captured: 4500, refunded: 3420, paidOut: 0, fees: 0, balance: 1080 } }

  - name: "money-left: a return that never arrives ends the order with the store unpaid"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { paint: 30, brush: 30 }
    steps:
      - { send: check-out, from: buyer }
      - { send: pay, from: buyer }
      - { send: picked, from: seller }
      - { send: handed-over, from: seller }
      - { send: ask-return, from: buyer, data: { sku: paint, count: 1 } }
      - wait: P14D
      - expect: { status: cancelled, state: uncollected, incident: null, money: { authorized: 0, captured: 3420, refunded: 0, paidOut: 0, fees: 0, balance: 3420 } }

  - name: "incident: the paint has run out at check-out"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { paint: 2, brush: 30 }
    steps:
      - { send: change, from: buyer, data: { tins: 3, brushes: 1 } }
      - { send: check-out, from: buyer }
      - expect: { status: incident, state: basket, incident: failed, money: { authorized: 0, captured: 0, refunded: 0, paidOut: 0, fees: 0, balance: 0 } }

  - name: "money-stuck: an order that is paid for is never collected"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { paint: 30, brush: 30 }
    steps:
      - { send: check-out, from: buyer }
      - { send: pay, from: buyer }
      - { send: picked, from: seller }
      - wait: P3Y
      - expect: { status: waiting, state: ready, incident: null, money: { authorized: 0, captured: 3420, refunded: 0, paidOut: 0, fees: 0, balance: 3420 } }
