process: ./used-camera.yaml
scenarios:
  - name: "the camera sells at the asking price"
    start: { parties: { seller: shop } }
    stock: { rangefinder: 1 }
    steps:
      - { send: buy-now, from: buyer }
      - { send: pay, from: buyer }
      - { send: ship, from: seller }
      - { send: arrived, from: buyer }
      - { send: keep, from: buyer }
      - expect: { status: completed, money: { captured: 62000, balance: 0 } }

  - name: "a counter-offer is accepted"
    start: { parties: { seller: shop } }
    stock: { rangefinder: 1 }
    steps:
      - { send: offer, from: buyer, data: { offer: 40000 } }
      - { send: counter, from: seller, data: { offer: 50000 } }
      - { send: accept-counter, from: buyer }
      - { send: pay, from: buyer }
      - { send: ship, from: seller }
      - { send: arrived, from: buyer }
      - wait: P3D
      - expect: { status: completed, money: { captured: 50000, balance: 0 } }
