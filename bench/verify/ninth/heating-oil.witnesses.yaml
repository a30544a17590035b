process: ./heating-oil.yaml
scenarios:
  - name: "hold-expires: a rebooked delivery counts its six days afresh"
    start: { buyerId: ada, parties: { seller: depot } }
    stock: { kerosene: 20000 }
    steps:
      - { send: order, from: buyer, data: { litres: 1000, express: false } }
      - { send: pay, from: buyer }
      - wait: P4D
      - { send: no-access, from: seller }
      - { send: rebook, from: buyer }
      - wait: P4D
      - { send: pumped, from: seller, data: { metered: 900 } }
      - expect: { state: cancelled, calls: { capturePayment: 1 }, money: { captured: 0 } }

  - name: "hold-expires: the wasted trip is charged six days after the miss"
    start: { buyerId: ada, parties: { seller: depot } }
    stock: { kerosene: 20000 }
    steps:
      - { send: order, from: buyer, data: { litres: 1000, express: false } }
      - { send: pay, from: buyer }
      - wait: P3D
      - { send: no-access, from: seller }
      - wait: P6D
      - expect: { state: cancelled, calls: { capturePayment: 1 }, money: { captured: 0 } }

  - name: "incident: a nearly full express delivery is more than the hold"
    start: { buyerId: ada, parties: { seller: depot } }
    stock: { kerosene: 20000 }
    steps:
      - { send: order, from: buyer, data: { litres: 1000, express: true } }
      - { send: pay, from: buyer }
      - { send: pumped, from: seller, data: { metered: 1000 } }
      - expect: { state: cancelled, visits: { pumped: 1 }, money: { captured: 0 } }

  - name: "incident: an order that does not mention express fails"
    start: { buyerId: ada, parties: { seller: depot } }
    stock: { kerosene: 20000 }
    steps:
      - { send: order, from: buyer, data: { litres: 1000 } }
      - expect: { incident: expression }

  - name: "stock-stuck: an abandoned checkout only sends a reminder"
    start: { buyerId: ada, parties: { seller: depot } }
    stock: { kerosene: 20000 }
    steps:
      - { send: order, from: buyer, data: { litres: 1000, express: false } }
      - wait: P400D
      - expect: { state: checkout, status: waiting, stock: { kerosene: 19000 } }

  - name: "incident: an empty depot stops the order"
    start: { buyerId: ada, parties: { seller: depot } }
    stock: { kerosene: 600 }
    steps:
      - { send: order, from: buyer, data: { litres: 1000, express: false } }
      - expect: { incident: failed }

  - name: "incident: a small overfill is allowed but not held for"
    start: { buyerId: ada, parties: { seller: depot } }
    stock: { kerosene: 20000 }
    steps:
      - { send: order, from: buyer, data: { litres: 1000, express: false } }
      - { send: pay, from: buyer }
      - { send: pumped, from: seller, data: { metered: 1010 } }
      - expect: { state: cancelled, visits: { pumped: 1 }, money: { captured: 0 } }

  - name: "unpaid-delivery: a credit can give back the whole payment"
    start: { buyerId: ada, parties: { seller: depot } }
    stock: { kerosene: 20000 }
    steps:
      - { send: order, from: buyer, data: { litres: 1000, express: false } }
      - { send: pay, from: buyer }
      - { send: pumped, from: seller, data: { metered: 1000 } }
      - { send: query, from: buyer }
      - { send: give-credit, from: platform, data: { credit: 72000 } }
      - expect: { state: settled, data: { itemDeliveryStatus: delivered }, money: { captured: 72000, refunded: 72000 } }

  - name: "promise: a second trip is added to the bill of a full tank"
    start: { buyerId: ada, parties: { seller: depot } }
    stock: { kerosene: 20000 }
    steps:
      - { send: order, from: buyer, data: { litres: 1000, express: false } }
      - { send: pay, from: buyer }
      - { send: no-access, from: seller }
      - { send: rebook, from: buyer }
      - { send: pumped, from: seller, data: { metered: 1000 } }
      - expect: { incident: promise, money: { captured: 75500 } }

  - name: "money-stuck: a missed delivery waits for the buyer with the hold open"
    start: { buyerId: ada, parties: { seller: depot } }
    stock: { kerosene: 20000 }
    steps:
      - { send: order, from: buyer, data: { litres: 1000, express: false } }
      - { send: pay, from: buyer }
      - { send: no-access, from: seller }
      - wait: P400D
      - expect: { state: missed, status: waiting, money: { authorized: 72000 } }

  - name: "money-left: an upheld wasted trip is never paid to the depot"
    start: { buyerId: ada, parties: { seller: depot } }
    stock: { kerosene: 20000 }
    steps:
      - { send: order, from: buyer, data: { litres: 1000, express: false } }
      - { send: pay, from: buyer }
      - { send: no-access, from: seller }
      - { send: rebook, from: buyer }
      - { send: no-access, from: seller }
      - { send: uphold, from: platform }
      - expect: { state: cancelled, money: { balance: 3500 } }

  - name: "party-sets-amount: the buyer can give themselves a credit"
    start: { buyerId: ada, parties: { seller: depot } }
    stock: { kerosene: 20000 }
    steps:
      - { send: order, from: buyer, data: { litres: 1000, express: false } }
      - { send: pay, from: buyer }
      - { send: pumped, from: seller, data: { metered: 1000 } }
      - { send: query, from: buyer }
      - { send: give-credit, from: buyer, data: { credit: 30000 } }
      - expect: { state: settled, money: { refunded: 30000 } }
