process: ./festival-locker.yaml
scenarios:
  - name: "hold-expires: extra days are not counted, so the hire outlasts the deposit"
    start: { parties: { seller: vendor } }
    stock: { locker-small: 5, locker-large: 2 }
    steps:
      - { send: choose, from: buyer, data: { size: small, days: 3 } }
      - { send: pay, from: buyer }
      - { send: check-in, from: seller }
      - { send: extend, from: buyer }
      - { send: extend, from: buyer }
      - { send: extend, from: buyer }
      - { send: extend, from: buyer }
      - wait: P8D
      - expect: { status: completed, state: closed, incident: null, money: { authorized: 0, captured: 6300, refunded: 0, paidOut: 5760, balance: 0 }, data: { lastError: { action: capturePayment, code: hold-expired, message: "the hold has expired: it lasts 7 days" } } }

  - name: "hold-expires: a damage report waits five days in place of five hours"
    start: { parties: { seller: vendor } }
    stock: { locker-small: 5, locker-large: 2 }
    steps:
      - { send: choose, from: buyer, data: { size: small, days: 3 } }
      - { send: pay, from: buyer }
      - { send: check-in, from: seller }
      - wait: PT73H
      - { send: hand-back, from: buyer }
      - { send: report-damage, from: seller, data: { damage: 1000 } }
      - wait: P4D
      - { send: own-up, from: buyer }
      - expect: { status: completed, state: closed, incident: null, money: { authorized: 0, captured: 2700, refunded: 0, paidOut: 2160, balance: 0 }, data: { lastError: { action: capturePayment, code: hold-expired, message: "the hold has expired: it lasts 7 days" } } }

  - name: "incident: a third lost key takes what is owed past the deposit"
    start: { parties: { seller: vendor } }
    stock: { locker-small: 5, locker-large: 2 }
    steps:
      - { send: choose, from: buyer, data: { size: small, days: 2 } }
      - { send: pay, from: buyer }
      - { send: check-in, from: seller }
      - { send: lost-key, from: buyer }
      - { send: lost-key, from: buyer }
      - { send: lost-key, from: buyer }
      - { send: hand-back, from: buyer }
      - { send: all-fine, from: seller }
      - expect: { status: completed, state: closed, incident: null, money: { authorized: 0, captured: 1800, refunded: 0, paidOut: 1440, balance: 0 }, data: { lastError: { action: capturePayment, code: money, message: "€54.00 is more than what is authorized, €40.00" } } }

  - name: "incident: two lost keys and a late return come to more than the deposit"
    start: { parties: { seller: vendor } }
    stock: { locker-small: 5, locker-large: 2 }
    steps:
      - { send: choose, from: buyer, data: { size: small, days: 1 } }
      - { send: pay, from: buyer }
      - { send: check-in, from: seller }
      - { send: lost-key, from: buyer }
      - { send: lost-key, from: buyer }
      - wait: PT25H
      - { send: hand-back, from: buyer }
      - { send: all-fine, from: seller }
      - expect: { status: completed, state: closed, incident: null, money: { authorized: 0, captured: 900, refunded: 0, paidOut: 720, balance: 0 }, data: { lastError: { action: capturePayment, code: money, message: "€45.00 is more than what is authorized, €40.00" } } }

  - name: "incident: the bound on damage forgets what is already owed"
    start: { parties: { seller: vendor } }
    stock: { locker-small: 5, locker-large: 2 }
    steps:
      - { send: choose, from: buyer, data: { size: small, days: 1 } }
      - { send: pay, from: buyer }
      - { send: check-in, from: seller }
      - { send: lost-key, from: buyer }
      - { send: hand-back, from: buyer }
      - { send: report-damage, from: seller, data: { damage: 4000 } }
      - { send: own-up, from: buyer }
      - expect: { status: completed, state: closed, incident: null, money: { authorized: 0, captured: 900, refunded: 0, paidOut: 720, balance: 0 }, data: { lastError: { action: capturePayment, code: money, message: "€58.00 is more than what is authorized, €40.00" } } }

  - name: "party-sets-amount: damage that the renter never saw is taken from the deposit"
    start: { parties: { seller: vendor } }
    stock: { locker-small: 5, locker-large: 2 }
    steps:
      - { send: choose, from: buyer, data: { size: small, days: 1 } }
      - { send: pay, from: buyer }
      - { send: check-in, from: seller }
      - { send: hand-back, from: buyer }
      - { send: report-damage, from: seller, data: { damage: 3900 } }
      - wait: PT5H
      - expect: { status: completed, state: closed, incident: null, money: { authorized: 0, captured: 4800, refunded: 0, paidOut: 4620, balance: 0 } }

  - name: "party-sets-amount: a locker is booked for no days and no rent"
    start: { parties: { seller: vendor } }
    stock: { locker-small: 5, locker-large: 2 }
    steps:
      - { send: choose, from: buyer, data: { size: small, days: 0 } }
      - { send: pay, from: buyer }
      - expect: { status: waiting, state: booked, incident: null, money: { authorized: 0, captured: 0, refunded: 0, paidOut: 0, balance: 0 } }

  - name: "unpaid-delivery: a broken lock is refunded, and the locker stays assigned"
    start: { parties: { seller: vendor } }
    stock: { locker-small: 5, locker-large: 2 }
    steps:
      - { send: choose, from: buyer, data: { size: small, days: 1 } }
      - { send: pay, from: buyer }
      - { send: check-in, from: seller }
      - { send: lock-broken, from: seller }
      - expect: { status: cancelled, state: refunded, incident: null, money: { authorized: 0, captured: 900, refunded: 900, paidOut: 0, balance: 0 }, data: { itemDeliveryStatus: delivered } }

  - name: "unpaid-delivery: with a second card the key is handed out before the deposit is held"
    start: { parties: { seller: vendor } }
    stock: { locker-small: 5, locker-large: 2 }
    script: { authorizePayment: [ fail, fail ] }
    steps:
      - { send: choose, from: buyer, data: { size: small, days: 1 } }
      - { send: pay, from: buyer }
      - { send: check-in, from: seller }
      - { send: other-card, from: buyer, data: { paymentMethod: spare } }
      - wait: PT7H
      - expect: { status: cancelled, state: refunded, incident: null, money: { authorized: 0, captured: 900, refunded: 900, paidOut: 0, balance: 0 }, data: { itemDeliveryStatus: delivered } }

  - name: "money-stuck: a hire that starts on a second card has no time to be back by"
    start: { parties: { seller: vendor } }
    stock: { locker-small: 5, locker-large: 2 }
    script: { authorizePayment: [ fail ] }
    steps:
      - { send: choose, from: buyer, data: { size: small, days: 1 } }
      - { send: pay, from: buyer }
      - { send: check-in, from: seller }
      - { send: other-card, from: buyer, data: { paymentMethod: spare } }
      - wait: P400D
      - expect: { status: waiting, state: in-use, incident: null, money: { authorized: 4000, captured: 900, refunded: 0, paidOut: 0, balance: 900 } }

  - name: "stock-stuck: a chosen locker that is never paid for stays taken"
    start: { parties: { seller: vendor } }
    stock: { locker-small: 5, locker-large: 2 }
    steps:
      - { send: choose, from: buyer, data: { size: large, days: 2 } }
      - wait: P400D
      - expect: { status: waiting, state: chosen, incident: null, money: { authorized: 0, captured: 0, refunded: 0, paidOut: 0, balance: 0 }, ran: [ reserveStock ] }

  - name: "money-left: the rent is kept when no card will hold the deposit"
    start: { parties: { seller: vendor } }
    stock: { locker-small: 5, locker-large: 2 }
    script: { authorizePayment: [ fail ] }
    steps:
      - { send: choose, from: buyer, data: { size: small, days: 2 } }
      - { send: pay, from: buyer }
      - { send: check-in, from: seller }
      - wait: PT6H
      - expect: { status: cancelled, state: called-off, incident: money-left, money: { authorized: 0, captured: 1800, refunded: 0, paidOut: 0, balance: 1800 } }
