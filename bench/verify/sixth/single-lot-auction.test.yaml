process: ./single-lot-auction.yaml
scenarios:
  - name: "the higher of two bidders pays and keeps the lot"
    start: { parties: { seller: vendor } }
    stock: { lot: 1 }
    steps:
      - { send: list, from: seller }
      - { send: bid, data: { bidder: first, amount: 9000 } }
      - { send: bid, data: { bidder: second, amount: 9500 } }
      - wait: P5D
      - { send: pay, from: buyer }
      - { send: ship, from: seller }
      - { send: arrived, from: buyer }
      - { send: keep, from: buyer }
      - expect: { status: completed, state: sold, incident: null, money: { authorized: 0, captured: 10700, refunded: 0, paidOut: 9750, balance: 0 } }
