process: ./stud-service.yaml
scenarios:
  - name: "promise: a fourth long cycle costs more than was promised"
    start: { buyerId: ada, parties: { seller: stud, vet: vera } }
    stock: { nomination: 40 }
    steps:
      - { send: apply, from: buyer, data: { mare: Bess } }
      - { send: accept-mare, from: seller }
      - { send: book, from: buyer }
      - { send: covered, from: seller, data: { days: 30 } }
      - { send: pay-keep, from: buyer }
      - { send: negative, from: vet }
      - { send: covered, from: seller, data: { days: 30 } }
      - { send: pay-keep, from: buyer }
      - { send: negative, from: vet }
      - { send: covered, from: seller, data: { days: 30 } }
      - { send: pay-keep, from: buyer }
      - { send: negative, from: vet }
      - { send: covered, from: seller, data: { days: 30 } }
      - { send: pay-keep, from: buyer }
      - { send: negative, from: vet }
      - expect: { state: barren, incident: promise, money: { captured: 210000 } }

  - name: "incident: a least commission is more than the lowest terms bring in"
    start: { buyerId: ada, parties: { seller: stud, vet: vera } }
    stock: { nomination: 40 }
    steps:
      - { send: apply, from: buyer, data: { mare: Bess, terms: 30000 } }
      - { send: accept-terms, from: seller }
      - { send: book, from: buyer }
      - { send: covered, from: seller, data: { days: 5 } }
      - { send: pay-keep, from: buyer }
      - { send: positive, from: vet }
      - { send: live-foal, from: vet }
      - expect: { incident: failed, state: foaled }

  - name: "incident: a slipped foal refunds the list fee after lower terms were agreed"
    start: { buyerId: ada, parties: { seller: stud, vet: vera } }
    stock: { nomination: 40 }
    steps:
      - { send: apply, from: buyer, data: { mare: Bess, terms: 200000 } }
      - { send: accept-terms, from: seller }
      - { send: book, from: buyer }
      - { send: covered, from: seller, data: { days: 5 } }
      - { send: pay-keep, from: buyer }
      - { send: positive, from: vet }
      - { send: slipped, from: vet }
      - expect: { incident: failed, state: carrying }

  - name: "unpaid-delivery: a slipped foal with no keep refunds all and leaves the certificate"
    start: { buyerId: ada, parties: { seller: stud, vet: vera } }
    stock: { nomination: 40 }
    steps:
      - { send: apply, from: buyer, data: { mare: Bess } }
      - { send: accept-mare, from: seller }
      - { send: book, from: buyer }
      - { send: covered, from: seller, data: { days: 0 } }
      - { send: pay-keep, from: buyer }
      - { send: positive, from: vet }
      - { send: slipped, from: vet }
      - expect: { state: barren, data: { itemDeliveryStatus: delivered }, money: { captured: 250000, refunded: 250000 } }

  - name: "incident: an unfit stallion in the second cycle refunds keep that is paid out"
    start: { buyerId: ada, parties: { seller: stud, vet: vera } }
    stock: { nomination: 40 }
    steps:
      - { send: apply, from: buyer, data: { mare: Bess } }
      - { send: accept-mare, from: seller }
      - { send: book, from: buyer }
      - { send: covered, from: seller, data: { days: 5 } }
      - { send: pay-keep, from: buyer }
      - { send: negative, from: vet }
      - { send: stallion-unfit, from: vet }
      - expect: { incident: failed, state: awaiting-mare }

  - name: "money-left: an unpaid stud fee leaves the booking fee in the deal"
    start: { buyerId: ada, parties: { seller: stud, vet: vera } }
    stock: { nomination: 40 }
    script: { chargeBuyer: [ok, ok, fail] }
    steps:
      - { send: apply, from: buyer, data: { mare: Bess } }
      - { send: accept-mare, from: seller }
      - { send: book, from: buyer }
      - { send: covered, from: seller, data: { days: 5 } }
      - { send: pay-keep, from: buyer }
      - { send: positive, from: vet }
      - wait: P30D
      - expect: { state: void, money: { balance: 30000 } }

  - name: "money-left: the third empty scan leaves the booking fee in the deal"
    start: { buyerId: ada, parties: { seller: stud, vet: vera } }
    stock: { nomination: 40 }
    steps:
      - { send: apply, from: buyer, data: { mare: Bess } }
      - { send: accept-mare, from: seller }
      - { send: book, from: buyer }
      - { send: covered, from: seller, data: { days: 5 } }
      - { send: pay-keep, from: buyer }
      - { send: negative, from: vet }
      - { send: covered, from: seller, data: { days: 5 } }
      - { send: pay-keep, from: buyer }
      - { send: negative, from: vet }
      - { send: covered, from: seller, data: { days: 5 } }
      - { send: pay-keep, from: buyer }
      - { send: negative, from: vet }
      - expect: { state: void, money: { balance: 30000 } }

  - name: "stock-stuck: an accepted mare that is never booked keeps the place"
    start: { buyerId: ada, parties: { seller: stud, vet: vera } }
    stock: { nomination: 40 }
    steps:
      - { send: apply, from: buyer, data: { mare: Bess } }
      - { send: accept-mare, from: seller }
      - wait: P400D
      - expect: { state: accepted, status: waiting, stock: { nomination: 39 } }

  - name: "incident: a full book stops the acceptance of lower terms"
    start: { buyerId: ada, parties: { seller: stud, vet: vera } }
    stock: { nomination: 0 }
    steps:
      - { send: apply, from: buyer, data: { mare: Bess, terms: 200000 } }
      - { send: accept-terms, from: seller }
      - expect: { incident: failed }

  - name: "party-sets-amount: the owner can change the booking fee when booking"
    start: { buyerId: ada, parties: { seller: stud, vet: vera } }
    stock: { nomination: 40 }
    steps:
      - { send: apply, from: buyer, data: { mare: Bess } }
      - { send: accept-mare, from: seller }
      - { send: book, from: buyer, data: { bookingFee: 100 } }
      - expect: { state: awaiting-mare, money: { captured: 100 } }

  - name: "money-stuck: a bill for keep that is never paid holds the booking fee"
    start: { buyerId: ada, parties: { seller: stud, vet: vera } }
    stock: { nomination: 40 }
    steps:
      - { send: apply, from: buyer, data: { mare: Bess } }
      - { send: accept-mare, from: seller }
      - { send: book, from: buyer }
      - { send: covered, from: seller, data: { days: 5 } }
      - wait: P400D
      - expect: { state: keep-due, status: waiting, money: { balance: 30000 } }

  - name: "incident: a covering reported without days cannot be billed"
    start: { buyerId: ada, parties: { seller: stud, vet: vera } }
    stock: { nomination: 40 }
    steps:
      - { send: apply, from: buyer, data: { mare: Bess } }
      - { send: accept-mare, from: seller }
      - { send: book, from: buyer }
      - { send: covered, from: seller }
      - { send: pay-keep, from: buyer }
      - expect: { incident: expression }
