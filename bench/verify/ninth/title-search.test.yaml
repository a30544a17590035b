process: ./title-search.yaml
scenarios:
  - name: a report is filed and stands
    start: { buyerId: ada, parties: { seller: searcher } }
    steps:
      - { send: look-up, from: buyer, data: { parcel: A-12 } }
      - { send: order, from: buyer, data: { closing: 20 } }
      - wait: P2D
      - { send: file-report, from: seller }
      - wait: P10D
      - expect: { state: final, money: { captured: 18000, paidOut: 13500 } }

  - name: old deeds are fetched from the archive
    start: { buyerId: ada, parties: { seller: searcher } }
    steps:
      - { send: look-up, from: buyer, data: { parcel: A-12 } }
      - { send: order, from: buyer, data: { closing: 20 } }
      - { send: need-archive, from: seller, data: { archiveFee: 4000 } }
      - { send: allow-archive, from: buyer }
      - wait: P10D
      - { send: file-report, from: seller }
      - wait: P10D
      - expect: { state: final, money: { captured: 22000, balance: 0 } }
