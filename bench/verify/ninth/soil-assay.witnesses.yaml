process: ./soil-assay.yaml
scenarios:
  - name: "incident: a late lab refunds samples that were already refunded"
    start: { buyerId: farm, parties: { seller: lab, courier: van } }
    steps:
      - { send: choose, from: buyer, data: { samples: 5, voucher: SPRING } }
      - { send: pay, from: buyer }
      - { send: collected, from: courier }
      - { send: received, from: seller }
      - { send: report-spoiled, from: seller, data: { spoiled: 2 } }
      - { send: confirm-spoiled, from: platform }
      - wait: P21D
      - expect: { incident: failed, state: untested }

  - name: "incident: more samples can be spoiled than were sent"
    start: { buyerId: farm, parties: { seller: lab, courier: van } }
    steps:
      - { send: choose, from: buyer, data: { samples: 5, voucher: SPRING } }
      - { send: pay, from: buyer }
      - { send: collected, from: courier }
      - { send: received, from: seller }
      - { send: report-spoiled, from: seller, data: { spoiled: 6 } }
      - { send: confirm-spoiled, from: platform }
      - expect: { incident: failed, state: spoilage }

  - name: "incident: a second batch of spoiled samples is more than is left"
    start: { buyerId: farm, parties: { seller: lab, courier: van } }
    steps:
      - { send: choose, from: buyer, data: { samples: 5, voucher: SPRING } }
      - { send: pay, from: buyer }
      - { send: collected, from: courier }
      - { send: received, from: seller }
      - { send: report-spoiled, from: seller, data: { spoiled: 3 } }
      - { send: confirm-spoiled, from: platform }
      - { send: report-spoiled, from: seller, data: { spoiled: 3 } }
      - { send: confirm-spoiled, from: platform }
      - expect: { incident: failed, state: spoilage }

  - name: "incident: an order with no voucher cannot be priced"
    start: { buyerId: farm, parties: { seller: lab, courier: van } }
    steps:
      - { send: choose, from: buyer, data: { samples: 2 } }
      - expect: { incident: expression }

  - name: "money-left: a missed retest closes the order with the money in it"
    start: { buyerId: farm, parties: { seller: lab, courier: van } }
    steps:
      - { send: choose, from: buyer, data: { samples: 5, voucher: SPRING } }
      - { send: pay, from: buyer }
      - { send: collected, from: courier }
      - { send: received, from: seller }
      - { send: results, from: seller }
      - { send: challenge, from: buyer }
      - wait: P14D
      - expect: { state: dropped, incident: promise, money: { refunded: 0 } }

  - name: "unpaid-delivery: a missed retest refunds everything and leaves the report"
    start: { buyerId: farm, parties: { seller: lab, courier: van } }
    steps:
      - { send: choose, from: buyer, data: { samples: 5, voucher: SPRING } }
      - { send: pay, from: buyer }
      - { send: collected, from: courier }
      - { send: received, from: seller }
      - { send: results, from: seller }
      - { send: challenge, from: buyer }
      - wait: P14D
      - expect: { state: refunded, data: { itemDeliveryStatus: delivered }, money: { captured: 13800, refunded: 13800 } }

  - name: "money-stuck: a parcel lost by the courier is never refunded"
    start: { buyerId: farm, parties: { seller: lab, courier: van } }
    steps:
      - { send: choose, from: buyer, data: { samples: 5, voucher: SPRING } }
      - { send: pay, from: buyer }
      - { send: collected, from: courier }
      - wait: P400D
      - expect: { state: in-transit, status: waiting, money: { balance: 13800 } }

  - name: "promise: samples that miss the lab's door leave the courier's fare behind"
    start: { buyerId: farm, parties: { seller: lab, courier: van } }
    steps:
      - { send: choose, from: buyer, data: { samples: 5, voucher: SPRING } }
      - { send: pay, from: buyer }
      - { send: collected, from: courier }
      - wait: P5D
      - expect: { state: untested, money: { balance: 1200 } }

  - name: "money-left: an overruled spoilage is counted as refunded"
    start: { buyerId: farm, parties: { seller: lab, courier: van } }
    steps:
      - { send: choose, from: buyer, data: { samples: 5, voucher: SPRING } }
      - { send: pay, from: buyer }
      - { send: collected, from: courier }
      - { send: received, from: seller }
      - { send: report-spoiled, from: seller, data: { spoiled: 2 } }
      - { send: overrule, from: platform }
      - wait: P21D
      - expect: { state: untested, money: { refunded: 7560 } }

  - name: "party-sets-amount: the farm can send its own price with its choice"
    start: { buyerId: farm, parties: { seller: lab, courier: van } }
    steps:
      - { send: choose, from: buyer, data: { samples: 5, price: 1 } }
      - { send: pay, from: buyer }
      - expect: { state: pickup, money: { captured: 1205 } }

  - name: "incident: an order of no samples is accepted"
    start: { buyerId: farm, parties: { seller: lab, courier: van } }
    steps:
      - { send: choose, from: buyer, data: { samples: 0 } }
      - expect: { incident: failed }

  - name: "money-left: a paid order can go back to the basket and lapse"
    start: { buyerId: farm, parties: { seller: lab, courier: van } }
    steps:
      - { send: choose, from: buyer, data: { samples: 5, voucher: SPRING } }
      - { send: pay, from: buyer }
      - { send: change, from: buyer }
      - wait: P7D
      - expect: { state: dropped, money: { balance: 13800 } }
