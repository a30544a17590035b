process: ./saplings.yaml
scenarios:
  - name: "incident: a claim after a shortfall is for more plants than are left"
    start: { buyerId: ada, parties: { seller: nursery } }
    stock: { hawthorn: 2000 }
    steps:
      - { send: order, from: buyer, data: { plants: 50, guards: true } }
      - { send: pay, from: buyer }
      - { send: shortfall, from: seller, data: { short: 40 } }
      - { send: take-fewer, from: buyer }
      - { send: send-out, from: seller }
      - { send: arrived, from: buyer }
      - { send: claim, from: buyer, data: { dead: 25 } }
      - { send: allow, from: seller }
      - expect: { incident: failed, state: claimed }

  - name: "unpaid-delivery: a large order with free carriage is refunded whole and kept"
    start: { buyerId: ada, parties: { seller: nursery } }
    stock: { hawthorn: 2000 }
    steps:
      - { send: order, from: buyer, data: { plants: 100 } }
      - { send: pay, from: buyer }
      - { send: send-out, from: seller }
      - { send: arrived, from: buyer }
      - { send: claim, from: buyer, data: { dead: 100 } }
      - { send: allow, from: seller }
      - wait: P9M
      - expect: { state: established, data: { itemDeliveryStatus: delivered }, money: { captured: 24000, refunded: 24000 } }

  - name: "incident: a second shortfall returns more plants than were left"
    start: { buyerId: ada, parties: { seller: nursery } }
    stock: { hawthorn: 2000 }
    steps:
      - { send: order, from: buyer, data: { plants: 50, guards: true } }
      - { send: pay, from: buyer }
      - { send: shortfall, from: seller, data: { short: 30 } }
      - { send: take-fewer, from: buyer }
      - { send: shortfall, from: seller, data: { short: 30 } }
      - { send: take-fewer, from: buyer }
      - expect: { incident: failed, state: short-lifted }

  - name: "party-sets-amount: a claim that the nursery ignores is refunded"
    start: { buyerId: ada, parties: { seller: nursery } }
    stock: { hawthorn: 2000 }
    steps:
      - { send: order, from: buyer, data: { plants: 50, guards: true } }
      - { send: pay, from: buyer }
      - { send: send-out, from: seller }
      - { send: arrived, from: buyer }
      - { send: claim, from: buyer, data: { dead: 20 } }
      - wait: P14D
      - expect: { state: growing, money: { refunded: 4800 } }

  - name: "stock-stuck: plants stay reserved after a declined card"
    start: { buyerId: ada, parties: { seller: nursery } }
    stock: { hawthorn: 2000 }
    script: { chargeBuyer: [fail] }
    steps:
      - { send: order, from: buyer, data: { plants: 50, guards: true } }
      - { send: pay, from: buyer }
      - wait: P400D
      - expect: { state: declined, status: waiting, stock: { hawthorn: 1950 } }

  - name: "money-left: a long frost closes the order without a refund"
    start: { buyerId: ada, parties: { seller: nursery } }
    stock: { hawthorn: 2000 }
    steps:
      - { send: order, from: buyer, data: { plants: 50, guards: true } }
      - { send: pay, from: buyer }
      - { send: frost, from: seller }
      - wait: P60D
      - expect: { state: lapsed, incident: money-left }

  - name: "money-stuck: a shortfall waits for the buyer for ever"
    start: { buyerId: ada, parties: { seller: nursery } }
    stock: { hawthorn: 2000 }
    steps:
      - { send: order, from: buyer, data: { plants: 50, guards: true } }
      - { send: pay, from: buyer }
      - { send: shortfall, from: seller, data: { short: 5 } }
      - wait: P400D
      - expect: { state: short-lifted, status: waiting, money: { balance: 15150 } }

  - name: "incident: an order that says nothing of guards fails"
    start: { buyerId: ada, parties: { seller: nursery } }
    stock: { hawthorn: 2000 }
    steps:
      - { send: order, from: buyer, data: { plants: 50 } }
      - expect: { incident: expression }

  - name: "incident: a claim is refunded from a balance that was paid out"
    start: { buyerId: ada, parties: { seller: nursery } }
    stock: { hawthorn: 2000 }
    steps:
      - { send: order, from: buyer, data: { plants: 50, guards: true } }
      - { send: pay, from: buyer }
      - { send: send-out, from: seller }
      - { send: arrived, from: buyer }
      - { send: claim, from: buyer, data: { dead: 4 } }
      - { send: allow, from: seller }
      - expect: { incident: failed, state: claimed }

  - name: "incident: trying again after a decline goes on with nothing paid"
    start: { buyerId: ada, parties: { seller: nursery } }
    stock: { hawthorn: 2000 }
    script: { chargeBuyer: [fail] }
    steps:
      - { send: order, from: buyer, data: { plants: 50, guards: true } }
      - { send: pay, from: buyer }
      - { send: try-again, from: buyer }
      - { send: shortfall, from: seller, data: { short: 5 } }
      - { send: take-fewer, from: buyer }
      - expect: { incident: failed, money: { captured: 0 } }

  - name: "unpaid-delivery: plants count as delivered when sent and a lost parcel is refunded"
    start: { buyerId: ada, parties: { seller: nursery } }
    stock: { hawthorn: 2000 }
    steps:
      - { send: order, from: buyer, data: { plants: 50, guards: true } }
      - { send: pay, from: buyer }
      - { send: send-out, from: seller }
      - { send: lost, from: platform }
      - expect: { state: refunded, data: { itemDeliveryStatus: delivered }, money: { captured: 15150, refunded: 15150 } }

  - name: "money-left: a lost parcel refunds the plants and not the carriage"
    start: { buyerId: ada, parties: { seller: nursery } }
    stock: { hawthorn: 2000 }
    steps:
      - { send: order, from: buyer, data: { plants: 50, guards: true } }
      - { send: pay, from: buyer }
      - { send: send-out, from: seller }
      - { send: lost, from: platform }
      - expect: { state: lapsed, incident: money-left }
