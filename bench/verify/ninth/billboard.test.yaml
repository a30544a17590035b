process: ./billboard.yaml
scenarios:
  - name: a poster runs for two weeks
    start: { buyerId: agency, parties: { seller: owner } }
    stock: { panel: 1 }
    steps:
      - { send: option, from: buyer, data: { weeks: 2, brand: Fizz } }
      - { send: book, from: buyer }
      - { send: submit, from: buyer, data: { artwork: a.pdf } }
      - { send: approve, from: seller }
      - { send: pasted, from: seller }
      - wait: P2W
      - expect: { state: finished, money: { captured: 89000, fees: 12000, balance: 0 } }

  - name: the owner takes a lower rate
    start: { buyerId: agency, parties: { seller: owner } }
    stock: { panel: 1 }
    steps:
      - { send: option, from: buyer, data: { weeks: 2, brand: Fizz } }
      - { send: bid, from: buyer, data: { bid: 35000 } }
      - { send: take-bid, from: seller }
      - { send: book, from: buyer }
      - expect: { state: copy-due, money: { authorized: 79000 } }
