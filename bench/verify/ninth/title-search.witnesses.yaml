process: ./title-search.yaml
scenarios:
  - name: "promise: a third correction takes the credits past half"
    start: { buyerId: ada, parties: { seller: searcher } }
    steps:
      - { send: look-up, from: buyer, data: { parcel: A-12 } }
      - { send: order, from: buyer, data: { closing: 20 } }
      - { send: file-report, from: seller }
      - { send: flag-error, from: buyer }
      - { send: file-report, from: seller }
      - { send: flag-error, from: buyer }
      - { send: file-report, from: seller }
      - { send: flag-error, from: buyer }
      - { send: file-report, from: seller }
      - expect: { incident: promise, data: { credit: 10800 } }

  - name: "hold-expires: a late request for the archive and a slow answer outlast the hold"
    start: { buyerId: ada, parties: { seller: searcher } }
    steps:
      - { send: look-up, from: buyer, data: { parcel: A-12 } }
      - { send: order, from: buyer, data: { closing: 20 } }
      - wait: PT95H
      - { send: need-archive, from: seller, data: { archiveFee: 4000 } }
      - wait: P4D
      - { send: allow-archive, from: buyer }
      - expect: { state: closed, calls: { capturePayment: 1 }, money: { captured: 0 } }

  - name: "hold-expires: a distant closing gives the searcher longer than the hold lasts"
    start: { buyerId: ada, parties: { seller: searcher } }
    steps:
      - { send: look-up, from: buyer, data: { parcel: A-12 } }
      - { send: order, from: buyer, data: { closing: 22 } }
      - wait: P8D
      - { send: file-report, from: seller }
      - expect: { state: closed, calls: { capturePayment: 1 }, money: { captured: 0 } }

  - name: "money-stuck: an order with no closing date has no deadline"
    start: { buyerId: ada, parties: { seller: searcher } }
    steps:
      - { send: look-up, from: buyer, data: { parcel: A-12 } }
      - { send: order, from: buyer }
      - wait: P400D
      - expect: { state: searching, status: waiting, money: { authorized: 18000 } }

  - name: "incident: a declined archive fee returns to a search whose hold is gone"
    start: { buyerId: ada, parties: { seller: searcher } }
    script: { chargeBuyer: [fail] }
    steps:
      - { send: look-up, from: buyer, data: { parcel: A-12 } }
      - { send: order, from: buyer, data: { closing: 20 } }
      - { send: need-archive, from: seller, data: { archiveFee: 4000 } }
      - { send: allow-archive, from: buyer }
      - { send: file-report, from: seller }
      - expect: { state: closed, visits: { searching: 2 }, calls: { capturePayment: 1 }, money: { refunded: 18000 } }

  - name: "unpaid-delivery: a withdrawn report stays readable"
    start: { buyerId: ada, parties: { seller: searcher } }
    steps:
      - { send: look-up, from: buyer, data: { parcel: A-12 } }
      - { send: order, from: buyer, data: { closing: 20 } }
      - { send: file-report, from: seller }
      - { send: flag-error, from: buyer }
      - wait: P5D
      - expect: { state: withdrawn, data: { itemDeliveryStatus: delivered }, money: { refunded: 18000 } }

  - name: "incident: a withdrawal after a correction refunds more than is left"
    start: { buyerId: ada, parties: { seller: searcher } }
    steps:
      - { send: look-up, from: buyer, data: { parcel: A-12 } }
      - { send: order, from: buyer, data: { closing: 20 } }
      - { send: file-report, from: seller }
      - { send: flag-error, from: buyer }
      - { send: file-report, from: seller }
      - { send: flag-error, from: buyer }
      - wait: P5D
      - expect: { incident: failed, state: withdrawn }

  - name: "money-left: an overdue archive search refunds the price but not the fee"
    start: { buyerId: ada, parties: { seller: searcher } }
    steps:
      - { send: look-up, from: buyer, data: { parcel: A-12 } }
      - { send: order, from: buyer, data: { closing: 20 } }
      - { send: need-archive, from: seller, data: { archiveFee: 4000 } }
      - { send: allow-archive, from: buyer }
      - wait: P30D
      - expect: { state: closed, incident: money-left, money: { balance: 4000 } }

  - name: "unpaid-delivery: the free look-up hands over the full report"
    start: { buyerId: ada, parties: { seller: searcher } }
    steps:
      - { send: look-up, from: buyer, data: { parcel: A-12 } }
      - wait: P14D
      - expect: { state: closed, data: { itemDeliveryStatus: delivered }, money: { captured: 0 } }

  - name: "money-left: a dismissed error closes the search with the searcher unpaid"
    start: { buyerId: ada, parties: { seller: searcher } }
    steps:
      - { send: look-up, from: buyer, data: { parcel: A-12 } }
      - { send: order, from: buyer, data: { closing: 20 } }
      - { send: file-report, from: seller }
      - { send: flag-error, from: buyer }
      - { send: dismiss, from: platform }
      - expect: { state: closed, money: { balance: 18000 } }

  - name: "party-sets-amount: the searcher can allow their own archive fee"
    start: { buyerId: ada, parties: { seller: searcher } }
    steps:
      - { send: look-up, from: buyer, data: { parcel: A-12 } }
      - { send: order, from: buyer, data: { closing: 20 } }
      - { send: need-archive, from: seller, data: { archiveFee: 20000 } }
      - { send: allow-archive, from: seller }
      - { send: file-report, from: seller }
      - wait: P10D
      - expect: { state: final, money: { paidOut: 28500 } }

  - name: "promise: a credit that counts a large archive fee passes half the price"
    start: { buyerId: ada, parties: { seller: searcher } }
    steps:
      - { send: look-up, from: buyer, data: { parcel: A-12 } }
      - { send: order, from: buyer, data: { closing: 20 } }
      - { send: need-archive, from: seller, data: { archiveFee: 5000 } }
      - { send: allow-archive, from: buyer }
      - { send: file-report, from: seller }
      - { send: flag-error, from: buyer }
      - { send: file-report, from: seller }
      - { send: flag-error, from: buyer }
      - { send: file-report, from: seller }
      - expect: { incident: promise, data: { credit: 9200 } }
