process: ./allotment.yaml
scenarios:
  - name: a plot is taken and renewed
    start: { buyerId: ada, parties: { seller: society } }
    stock: { plot: 3 }
    steps:
      - { send: offer-plot, from: platform }
      - { send: take, from: buyer }
      - wait: P1Y
      - expect: { state: tenancy, data: { years: 2 }, money: { captured: 14500, balance: 2500 } }

  - name: a tidy plot gets its deposit back
    start: { buyerId: ada, parties: { seller: society } }
    stock: { plot: 3 }
    steps:
      - { send: offer-plot, from: platform }
      - { send: take, from: buyer }
      - wait: P6M
      - { send: give-notice, from: buyer }
      - { send: tidy, from: seller }
      - expect: { state: returned, money: { refunded: 2500, balance: 0 } }
