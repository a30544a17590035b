process: ./tailored-suit.yaml
scenarios:
  - name: "a suit fits at the first try"
    start: { parties: { seller: shop } }
    stock: { tweed: 20, flannel: 20 }
    steps:
      - { send: order, from: buyer, data: { cloth: tweed } }
      - { send: pay-deposit, from: buyer }
      - { send: take-job, from: seller }
      - { send: call-to-fitting, from: seller }
      - { send: approve, from: buyer }
      - { send: pay-balance, from: buyer }
      - { send: hand-over, from: seller }
      - expect: { status: completed, money: { captured: 96000, balance: 0 } }

  - name: "a suit with a waistcoat is altered once"
    start: { parties: { seller: shop } }
    stock: { tweed: 20, flannel: 20 }
    steps:
      - { send: order, from: buyer, data: { cloth: flannel, waistcoat: true } }
      - { send: pay-deposit, from: buyer }
      - { send: take-job, from: seller }
      - { send: call-to-fitting, from: seller }
      - { send: alter, from: buyer }
      - { send: call-to-fitting, from: seller }
      - { send: approve, from: buyer }
      - { send: pay-balance, from: buyer }
      - { send: hand-over, from: seller }
      - expect: { status: completed, money: { captured: 114000, balance: 0 } }
