process: ./headstone.yaml
scenarios:
  - name: a stone is ordered, carved and fixed
    start: { buyerId: ada, parties: { seller: mason } }
    steps:
      - { send: quote, from: seller, data: { price: 100000 } }
      - { send: order, from: buyer, data: { inscription: Tom Hale, verse: At rest } }
      - { send: permit-granted, from: platform }
      - { send: approve, from: buyer }
      - { send: carved, from: seller }
      - { send: fixed, from: seller }
      - expect: { state: standing, money: { captured: 100000, paidOut: 90500, balance: 0 } }

  - name: the mason agrees to a lower price
    start: { buyerId: ada, parties: { seller: mason } }
    steps:
      - { send: quote, from: seller, data: { price: 100000 } }
      - { send: counter, from: buyer, data: { offer: 90000 } }
      - { send: agree, from: seller }
      - { send: order, from: buyer, data: { inscription: Tom Hale, verse: At rest } }
      - expect: { state: permit, money: { captured: 27000 } }
