process: ./grocery-order.yaml
scenarios:
  - name: "an order is delivered and the shop is paid"
    start: { parties: { seller: vendor } }
    stock: { delivery-slot: 5 }
    steps:
      - { send: check-out, from: buyer, data: { oranges: 3, coffee: 2, tip: 100 } }
      - { send: dispatch, from: seller }
      - { send: drop-off, from: seller }
      - wait: P3D
      - expect: { status: completed, state: closed, incident: null, money: { authorized: 0, captured: 3250, refunded: 0, paidOut: 2421, balance: 0 } }

  - name: "the coffee is swapped, and one net of oranges goes back"
    start: { parties: { seller: vendor } }
    stock: { delivery-slot: 5 }
    steps:
      - { send: check-out, from: buyer, data: { oranges: 3, coffee: 2, tip: 100 } }
      - { send: substitute, from: seller, data: { swapPrice: 900 } }
      - { send: take-substitute, from: buyer }
      - { send: dispatch, from: seller }
      - { send: drop-off, from: seller }
      - { send: send-back, from: buyer, data: { sku: oranges, units: 1 } }
      - { send: take-back, from: seller }
      - wait: P3D
      - expect: { status: completed, state: closed, incident: null, money: { authorized: 0, captured: 3350, refunded: 320, paidOut: 2221, balance: 0 } }
