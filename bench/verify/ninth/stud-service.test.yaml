process: ./stud-service.yaml
scenarios:
  - name: a mare takes at once and foals
    start: { buyerId: ada, parties: { seller: stud, vet: vera } }
    stock: { nomination: 40 }
    steps:
      - { send: apply, from: buyer, data: { mare: Bess } }
      - { send: accept-mare, from: seller }
      - { send: book, from: buyer }
      - { send: covered, from: seller, data: { days: 5 } }
      - { send: pay-keep, from: buyer }
      - { send: positive, from: vet }
      - wait: P11M
      - { send: live-foal, from: vet }
      - expect: { state: foaled, money: { captured: 257500, fees: 15000, balance: 0 } }

  - name: agreed terms and a second cycle
    start: { buyerId: ada, parties: { seller: stud, vet: vera } }
    stock: { nomination: 40 }
    steps:
      - { send: apply, from: buyer, data: { mare: Bess, terms: 200000 } }
      - { send: accept-terms, from: seller }
      - { send: book, from: buyer }
      - { send: covered, from: seller, data: { days: 5 } }
      - { send: pay-keep, from: buyer }
      - { send: negative, from: vet }
      - { send: covered, from: seller, data: { days: 5 } }
      - { send: pay-keep, from: buyer }
      - { send: positive, from: vet }
      - expect: { state: carrying, money: { captured: 215000 } }
