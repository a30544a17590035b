process: ./used-camera.yaml
scenarios:
  - name: "party-sets-amount: a discount that the seller ignores is given"
    start: { parties: { seller: shop } }
    stock: { rangefinder: 1 }
    steps:
      - { send: buy-now, from: buyer }
      - { send: pay, from: buyer }
      - { send: ship, from: seller }
      - { send: arrived, from: buyer }
      - { send: ask-discount, from: buyer, data: { discount: 61000 } }
      - wait: P4D
      - expect: { status: completed, money: { refunded: 61000 } }
  - name: "party-sets-amount: the buyer grants their own discount"
    start: { parties: { seller: shop } }
    stock: { rangefinder: 1 }
    steps:
      - { send: buy-now, from: buyer }
      - { send: pay, from: buyer }
      - { send: ship, from: seller }
      - { send: arrived, from: buyer }
      - { send: ask-discount, from: buyer, data: { discount: 61000 } }
      - { send: grant, from: buyer }
      - expect: { status: completed, money: { refunded: 61000 } }
  - name: "stock-stuck: an agreed sale that is not paid goes back on the list still reserved"
    start: { parties: { seller: shop } }
    stock: { rangefinder: 1 }
    steps:
      - { send: offer, from: buyer, data: { offer: 40000 } }
      - { send: counter, from: seller, data: { offer: 50000 } }
      - { send: accept-counter, from: buyer }
      - wait: P400D
      - expect: { status: waiting, state: listed, stock: { rangefinder: 0 } }
  - name: "stock-stuck: a buyer whose card is declined keeps the camera reserved"
    start: { parties: { seller: shop } }
    stock: { rangefinder: 1 }
    script: { authorizePayment: [fail] }
    steps:
      - { send: offer, from: buyer, data: { offer: 40000 } }
      - { send: counter, from: seller, data: { offer: 50000 } }
      - { send: accept-counter, from: buyer }
      - { send: pay, from: buyer }
      - wait: P400D
      - expect: { status: waiting, state: card-declined, stock: { rangefinder: 0 } }
  - name: "hold-expires: a third extension outlasts the hold"
    start: { parties: { seller: shop } }
    stock: { rangefinder: 1 }
    steps:
      - { send: buy-now, from: buyer }
      - { send: pay, from: buyer }
      - wait: PT47H
      - { send: need-more-time, from: seller }
      - wait: PT47H
      - { send: need-more-time, from: seller }
      - wait: PT47H
      - { send: need-more-time, from: seller }
      - wait: PT47H
      - { send: ship, from: seller }
      - expect: { state: unsold, data: { lastError: { action: capturePayment, code: hold-expired, message: "the hold has expired: it lasts 7 days" } } }
  - name: "unpaid-delivery: a returned camera is refunded and not revoked"
    start: { parties: { seller: shop } }
    stock: { rangefinder: 1 }
    steps:
      - { send: buy-now, from: buyer }
      - { send: pay, from: buyer }
      - { send: ship, from: seller }
      - { send: arrived, from: buyer }
      - { send: send-back, from: buyer }
      - { send: got-it-back, from: seller }
      - expect: { state: refunded, data: { itemDeliveryStatus: delivered }, money: { refunded: 62000 } }
  - name: "unpaid-delivery: a discount of the whole payment is granted"
    start: { parties: { seller: shop } }
    stock: { rangefinder: 1 }
    steps:
      - { send: buy-now, from: buyer }
      - { send: pay, from: buyer }
      - { send: ship, from: seller }
      - { send: arrived, from: buyer }
      - { send: ask-discount, from: buyer, data: { discount: 62000 } }
      - { send: grant, from: seller }
      - expect: { status: completed, data: { itemDeliveryStatus: delivered }, money: { refunded: 62000 } }
  - name: "incident: a discount is bounded by the asking price and passes what was paid"
    start: { parties: { seller: shop } }
    stock: { rangefinder: 1 }
    steps:
      - { send: offer, from: buyer, data: { offer: 40000 } }
      - { send: counter, from: seller, data: { offer: 50000 } }
      - { send: accept-counter, from: buyer }
      - { send: pay, from: buyer }
      - { send: ship, from: seller }
      - { send: arrived, from: buyer }
      - { send: ask-discount, from: buyer, data: { discount: 55000 } }
      - { send: grant, from: seller }
      - expect: { status: incident, incident: failed, state: discount-asked }
  - name: "money-stuck: a parcel that is never traced keeps the payment"
    start: { parties: { seller: shop } }
    stock: { rangefinder: 1 }
    steps:
      - { send: buy-now, from: buyer }
      - { send: pay, from: buyer }
      - { send: ship, from: seller }
      - { send: not-arrived, from: buyer }
      - wait: P400D
      - expect: { status: waiting, state: tracing, money: { balance: 62000 } }
  - name: "money-left: a return that never comes ends with nobody paid"
    start: { parties: { seller: shop } }
    stock: { rangefinder: 1 }
    steps:
      - { send: buy-now, from: buyer }
      - { send: pay, from: buyer }
      - { send: ship, from: seller }
      - { send: arrived, from: buyer }
      - { send: ask-discount, from: buyer, data: { discount: 5000 } }
      - { send: refuse, from: seller }
      - wait: P14D
      - expect: { state: unsold, money: { balance: 62000 } }
  - name: "incident: a fourth offer in answer to a counter passes the limit on visits"
    start: { parties: { seller: shop } }
    stock: { rangefinder: 1 }
    steps:
      - { send: offer, from: buyer, data: { offer: 40000 } }
      - { send: counter, from: seller, data: { offer: 50000 } }
      - { send: offer, from: buyer, data: { offer: 40000 } }
      - { send: counter, from: seller, data: { offer: 50000 } }
      - { send: offer, from: buyer, data: { offer: 40000 } }
      - { send: counter, from: seller, data: { offer: 50000 } }
      - { send: offer, from: buyer, data: { offer: 45000 } }
      - expect: { status: incident, incident: loop }
  - name: "incident: a second declined card is not handled"
    start: { parties: { seller: shop } }
    stock: { rangefinder: 1 }
    script: { authorizePayment: [fail, fail] }
    steps:
      - { send: buy-now, from: buyer }
      - { send: pay, from: buyer }
      - { send: pay-again, from: buyer, data: { paymentMethod: pm_other } }
      - expect: { status: incident, incident: failed, state: card-declined }
