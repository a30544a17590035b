process: ./solar-installation.yaml
scenarios:
  - name: a system is surveyed, built in three stages and paid for
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { panel: 100 }
    steps:
      - { send: book-survey, from: buyer }
      - { send: surveyed, from: seller }
      - { send: send-quote, from: seller, data: { quote: 600000, panels: 12 } }
      - { send: sign, from: buyer }
      - { send: fund, from: buyer }
      - { send: stage-done, from: seller }
      - { send: sign-off, from: buyer }
      - { send: fund, from: buyer }
      - { send: stage-done, from: seller }
      - { send: sign-off, from: buyer }
      - { send: fund, from: buyer }
      - { send: stage-done, from: seller }
      - { send: sign-off, from: buyer }
      - wait: P30D
      - expect: { status: completed, state: finished, money: { captured: 615000, paidOut: 591000, fees: 24000, balance: 0 } }

  - name: a roof that will not do costs only the survey
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { panel: 100 }
    steps:
      - { send: book-survey, from: buyer }
      - { send: surveyed, from: seller }
      - { send: unsuitable, from: seller }
      - expect: { status: completed, state: survey-only, money: { captured: 15000, paidOut: 15000, balance: 0 } }
