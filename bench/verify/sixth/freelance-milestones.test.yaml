process: ./freelance-milestones.yaml
scenarios:
  - name: "four milestones are funded, approved and paid"
    start: { parties: { seller: vendor } }
    steps:
      - { send: sign, from: seller }
      - { send: fund, from: buyer }
      - { send: submit, from: seller, data: { link: draft } }
      - { send: approve, from: buyer }
      - { send: fund, from: buyer }
      - { send: submit, from: seller, data: { link: draft } }
      - { send: approve, from: buyer }
      - { send: fund, from: buyer }
      - { send: submit, from: seller, data: { link: draft } }
      - { send: approve, from: buyer }
      - { send: fund, from: buyer }
      - { send: submit, from: seller, data: { link: draft } }
      - { send: approve, from: buyer }
      - wait: P14D
      - expect: { status: completed, state: finished, incident: null, money: { authorized: 0, captured: 300000, refunded: 0, paidOut: 270000, balance: 0 } }
