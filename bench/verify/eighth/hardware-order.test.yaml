process: ./hardware-order.yaml
scenarios:
  - name: an order with a coupon is delivered, and one tin comes back
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { paint: 30, brush: 30 }
    steps:
      - { send: change, from: buyer, data: { tins: 3, brushes: 2, method: van } }
      - { send: use-coupon, from: buyer, data: { code: SPRING15 } }
      - { send: check-out, from: buyer }
      - { send: pay, from: buyer }
      - { send: picked, from: seller }
      - { send: handed-over, from: seller }
      - { send: ask-return, from: buyer, data: { sku: paint, count: 1 } }
      - { send: take-back, from: seller }
      - wait: P30D
      - expect: { status: completed, state: closed, money: { captured: 9000, refunded: 2347, paidOut: 5259, fees: 1394, balance: 0 } }
