process: ./headstone.yaml
scenarios:
  - name: "incident: the deposit on the lowest counter-offer does not cover the permit"
    start: { buyerId: ada, parties: { seller: mason } }
    steps:
      - { send: quote, from: seller, data: { price: 100000 } }
      - { send: counter, from: buyer, data: { offer: 12000 } }
      - { send: agree, from: seller }
      - { send: order, from: buyer, data: { inscription: Tom Hale, verse: At rest } }
      - expect: { incident: failed, state: permit, money: { captured: 3600 } }

  - name: "party-sets-amount: an unanswered counter-offer becomes the price"
    start: { buyerId: ada, parties: { seller: mason } }
    steps:
      - { send: quote, from: seller, data: { price: 100000 } }
      - { send: counter, from: buyer, data: { offer: 15000 } }
      - wait: P7D
      - { send: order, from: buyer, data: { inscription: Tom Hale, verse: At rest } }
      - expect: { state: permit, data: { price: 15000 }, money: { captured: 4500 } }

  - name: "incident: a stone with no verse cannot be proofed"
    start: { buyerId: ada, parties: { seller: mason } }
    steps:
      - { send: quote, from: seller, data: { price: 100000 } }
      - { send: order, from: buyer, data: { inscription: Tom Hale } }
      - { send: permit-granted, from: platform }
      - expect: { incident: expression }

  - name: "incident: the fourth amendment passes the limit of proofs"
    start: { buyerId: ada, parties: { seller: mason } }
    steps:
      - { send: quote, from: seller, data: { price: 100000 } }
      - { send: order, from: buyer, data: { inscription: Tom Hale, verse: At rest } }
      - { send: permit-granted, from: platform }
      - { send: amend, from: buyer, data: { inscription: A } }
      - { send: amend, from: buyer, data: { inscription: B } }
      - { send: amend, from: buyer, data: { inscription: C } }
      - { send: amend, from: buyer, data: { inscription: D } }
      - expect: { incident: loop }

  - name: "money-left: a late mason leaves the permit fee unreturned in the deal"
    start: { buyerId: ada, parties: { seller: mason } }
    steps:
      - { send: quote, from: seller, data: { price: 100000 } }
      - { send: order, from: buyer, data: { inscription: Tom Hale, verse: At rest } }
      - { send: permit-granted, from: platform }
      - { send: approve, from: buyer }
      - wait: P120D
      - expect: { state: closed, money: { balance: 4500 } }

  - name: "money-left: a forfeited deposit goes to nobody"
    start: { buyerId: ada, parties: { seller: mason } }
    script: { chargeBuyer: [ok, fail] }
    steps:
      - { send: quote, from: seller, data: { price: 100000 } }
      - { send: order, from: buyer, data: { inscription: Tom Hale, verse: At rest } }
      - { send: permit-granted, from: platform }
      - { send: approve, from: buyer }
      - { send: carved, from: seller }
      - wait: P45D
      - expect: { state: closed, money: { balance: 25500 } }

  - name: "money-stuck: an overdue balance is waited on for ever"
    start: { buyerId: ada, parties: { seller: mason } }
    script: { chargeBuyer: [ok, fail] }
    steps:
      - { send: quote, from: seller, data: { price: 100000 } }
      - { send: order, from: buyer, data: { inscription: Tom Hale, verse: At rest } }
      - { send: permit-granted, from: platform }
      - { send: approve, from: buyer }
      - { send: carved, from: seller }
      - wait: P400D
      - expect: { status: waiting, state: overdue, money: { balance: 25500 } }

  - name: "incident: a second declined card for the balance stops the order"
    start: { buyerId: ada, parties: { seller: mason } }
    script: { chargeBuyer: [ok, fail, fail] }
    steps:
      - { send: quote, from: seller, data: { price: 100000 } }
      - { send: order, from: buyer, data: { inscription: Tom Hale, verse: At rest } }
      - { send: permit-granted, from: platform }
      - { send: approve, from: buyer }
      - { send: carved, from: seller }
      - { send: pay, from: buyer }
      - expect: { incident: failed, state: overdue }

  - name: "incident: a refused permit refunds the fee that is already spent"
    start: { buyerId: ada, parties: { seller: mason } }
    steps:
      - { send: quote, from: seller, data: { price: 100000 } }
      - { send: order, from: buyer, data: { inscription: Tom Hale, verse: At rest } }
      - { send: permit-refused, from: platform }
      - expect: { incident: failed, money: { refunded: 0 } }

  - name: "party-sets-amount: the buyer can agree to their own counter-offer"
    start: { buyerId: ada, parties: { seller: mason } }
    steps:
      - { send: quote, from: seller, data: { price: 100000 } }
      - { send: counter, from: buyer, data: { offer: 15000 } }
      - { send: agree, from: buyer }
      - { send: order, from: buyer, data: { inscription: Tom Hale, verse: At rest } }
      - expect: { state: permit, data: { price: 15000 }, money: { captured: 4500 } }

  - name: "money-stuck: a paid stone that is never fixed cannot be called off"
    start: { buyerId: ada, parties: { seller: mason } }
    steps:
      - { send: quote, from: seller, data: { price: 100000 } }
      - { send: order, from: buyer, data: { inscription: Tom Hale, verse: At rest } }
      - { send: permit-granted, from: platform }
      - { send: approve, from: buyer }
      - { send: carved, from: seller }
      - wait: P400D
      - expect: { state: fixing, waitingFor: [fixed], money: { balance: 95500 } }

  - name: "unpaid-delivery: a stone delivered when carved is refunded in full"
    start: { buyerId: ada, parties: { seller: mason } }
    steps:
      - { send: quote, from: seller, data: { price: 100000 } }
      - { send: order, from: buyer, data: { inscription: Tom Hale, verse: At rest } }
      - { send: permit-granted, from: platform }
      - { send: approve, from: buyer }
      - { send: carved, from: seller }
      - { send: call-off, from: platform }
      - expect: { state: closed, data: { itemDeliveryStatus: delivered }, money: { captured: 100000, refunded: 100000 } }
