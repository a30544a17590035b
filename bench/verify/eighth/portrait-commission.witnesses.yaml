process: ./portrait-commission.yaml
scenarios:
  - name: "party-sets-amount: a client's counter-offer comes back to the client, who accepts it"
    start: { buyerId: buyer, parties: { seller: seller } }
    steps:
      - { send: make-offer, from: buyer, data: { offer: 20000 } }
      - { send: counter, from: seller, data: { offer: 28000 } }
      - { send: counter, from: buyer, data: { offer: 5000 } }
      - { send: accept, from: buyer }
      - expect: { status: waiting, state: sketching, incident: null, money: { authorized: 0, captured: 1500, refunded: 0, paidOut: 0, fees: 0, balance: 1500 } }

  - name: "party-sets-amount: a client names another figure while accepting the artist's counter"
    start: { buyerId: buyer, parties: { seller: seller } }
    steps:
      - { send: make-offer, from: buyer, data: { offer: 20000 } }
      - { send: counter, from: seller, data: { offer: 28000 } }
      - { send: accept, from: buyer, data: { offer: 5000 } }
      - expect: { status: waiting, state: sketching, incident: null, money: { authorized: 0, captured: 1500, refunded: 0, paidOut: 0, fees: 0, balance: 1500 } }

  - name: "incident: a fifth offer overruns the artist's turns"
    start: { buyerId: buyer, parties: { seller: seller } }
    steps:
      - { send: make-offer, from: buyer, data: { offer: 20000 } }
      - { send: counter, from: seller, data: { offer: 28000 } }
      - { send: counter, from: buyer, data: { offer: 21000 } }
      - { send: counter, from: seller, data: { offer: 28000 } }
      - { send: counter, from: buyer, data: { offer: 21000 } }
      - { send: counter, from: seller, data: { offer: 28000 } }
      - { send: counter, from: buyer, data: { offer: 21000 } }
      - { send: counter, from: seller, data: { offer: 28000 } }
      - { send: counter, from: buyer, data: { offer: 21000 } }
      - expect: { status: incident, state: client-turn, incident: loop, money: { authorized: 0, captured: 0, refunded: 0, paidOut: 0, fees: 0, balance: 0 } }

  - name: "promise: advance and balance both round up, and the client pays a cent too much"
    start: { buyerId: buyer, parties: { seller: seller } }
    steps:
      - { send: make-offer, from: buyer, data: { offer: 20005 } }
      - { send: accept, from: seller }
      - { send: pay-advance, from: buyer }
      - { send: show-sketch, from: seller }
      - { send: approve, from: buyer }
      - { send: pay-balance, from: buyer }
      - expect: { status: incident, state: painting, incident: promise, money: { authorized: 0, captured: 20006, refunded: 0, paidOut: 0, fees: 0, balance: 20006 } }

  - name: "promise: the second revision is charged for"
    start: { buyerId: buyer, parties: { seller: seller } }
    steps:
      - { send: make-offer, from: buyer, data: { offer: 30000 } }
      - { send: accept, from: seller }
      - { send: pay-advance, from: buyer }
      - { send: show-sketch, from: seller }
      - { send: revise, from: buyer, data: { note: warmer light } }
      - { send: show-sketch, from: seller }
      - { send: revise, from: buyer, data: { note: softer eyes } }
      - expect: { status: incident, state: revising, incident: promise, money: { authorized: 0, captured: 11500, refunded: 0, paidOut: 0, fees: 0, balance: 11500 } }

  - name: "promise: a second paid revision overwrites the record of the first"
    start: { buyerId: buyer, parties: { seller: seller } }
    steps:
      - { send: make-offer, from: buyer, data: { offer: 30000 } }
      - { send: accept, from: seller }
      - { send: pay-advance, from: buyer }
      - { send: show-sketch, from: seller }
      - { send: revise, from: buyer, data: { note: warmer light } }
      - { send: show-sketch, from: seller }
      - { send: revise, from: buyer, data: { note: warmer light } }
      - { send: show-sketch, from: seller }
      - { send: revise, from: buyer, data: { note: warmer light } }
      - { send: show-sketch, from: seller }
      - { send: revise, from: buyer, data: { note: warmer light } }
      - { send: show-sketch, from: seller }
      - { send: approve, from: buyer }
      - { send: pay-balance, from: buyer }
      - expect: { status: incident, state: painting, incident: promise, money: { authorized: 0, captured: 35000, refunded: 0, paidOut: 0, fees: 0, balance: 35000 } }

  - name: "promise: the advance is taken on the list price after a lower counter is accepted"
    start: { buyerId: buyer, parties: { seller: seller } }
    steps:
      - { send: make-offer, from: buyer, data: { offer: 15000 } }
      - { send: counter, from: seller, data: { offer: 20000 } }
      - { send: accept, from: buyer }
      - { send: show-sketch, from: seller }
      - { send: approve, from: buyer }
      - { send: pay-balance, from: buyer }
      - expect: { status: incident, state: painting, incident: promise, money: { authorized: 0, captured: 23000, refunded: 0, paidOut: 0, fees: 0, balance: 23000 } }

  - name: "money-stuck: an artist who never revises keeps the advance waiting"
    start: { buyerId: buyer, parties: { seller: seller } }
    steps:
      - { send: make-offer, from: buyer, data: { offer: 30000 } }
      - { send: accept, from: seller }
      - { send: pay-advance, from: buyer }
      - { send: show-sketch, from: seller }
      - { send: revise, from: buyer, data: { note: warmer light } }
      - wait: P3Y
      - expect: { status: waiting, state: revising, incident: null, money: { authorized: 0, captured: 9000, refunded: 0, paidOut: 0, fees: 0, balance: 9000 } }

  - name: "unpaid-delivery: an award of exactly everything leaves the painting with the client"
    start: { buyerId: buyer, parties: { seller: seller } }
    steps:
      - { send: make-offer, from: buyer, data: { offer: 30000 } }
      - { send: accept, from: seller }
      - { send: pay-advance, from: buyer }
      - { send: show-sketch, from: seller }
      - { send: approve, from: buyer }
      - { send: pay-balance, from: buyer }
      - { send: hand-over, from: seller }
      - { send: complain, from: buyer, data: { note: no likeness } }
      - { send: rule, data: { award: 30000 } }
      - expect: { status: completed, state: settled, incident: null, money: { authorized: 0, captured: 30000, refunded: 30000, paidOut: 0, fees: 0, balance: 0 }, data: { itemDeliveryStatus: delivered } }

  - name: "money-left: a forfeit pays out the advance and forgets a paid revision"
    start: { buyerId: buyer, parties: { seller: seller } }
    steps:
      - { send: make-offer, from: buyer, data: { offer: 30000 } }
      - { send: accept, from: seller }
      - { send: pay-advance, from: buyer }
      - { send: show-sketch, from: seller }
      - { send: revise, from: buyer, data: { note: warmer light } }
      - { send: show-sketch, from: seller }
      - { send: revise, from: buyer, data: { note: warmer light } }
      - { send: show-sketch, from: seller }
      - { send: revise, from: buyer, data: { note: warmer light } }
      - { send: show-sketch, from: seller }
      - { send: approve, from: buyer }
      - wait: P14D
      - expect: { status: cancelled, state: forfeited, incident: money-left, money: { authorized: 0, captured: 11500, refunded: 0, paidOut: 9000, fees: 0, balance: 2500 } }

  - name: "incident: a card is declined for the third revision"
    start: { buyerId: buyer, parties: { seller: seller } }
    script: { chargeBuyer: [ ok, fail ] }
    steps:
      - { send: make-offer, from: buyer, data: { offer: 30000 } }
      - { send: accept, from: seller }
      - { send: pay-advance, from: buyer }
      - { send: show-sketch, from: seller }
      - { send: revise, from: buyer, data: { note: warmer light } }
      - { send: show-sketch, from: seller }
      - { send: revise, from: buyer, data: { note: warmer light } }
      - { send: show-sketch, from: seller }
      - { send: revise, from: buyer, data: { note: a darker coat } }
      - expect: { status: incident, state: reviewing, incident: failed, money: { authorized: 0, captured: 9000, refunded: 0, paidOut: 0, fees: 0, balance: 9000 } }

  - name: "incident: the commission on the whole price is more than a large award leaves"
    start: { buyerId: buyer, parties: { seller: seller } }
    steps:
      - { send: make-offer, from: buyer, data: { offer: 30000 } }
      - { send: accept, from: seller }
      - { send: pay-advance, from: buyer }
      - { send: show-sketch, from: seller }
      - { send: approve, from: buyer }
      - { send: pay-balance, from: buyer }
      - { send: hand-over, from: seller }
      - { send: complain, from: buyer, data: { note: torn canvas } }
      - { send: rule, data: { award: 27000 } }
      - expect: { status: incident, state: settled, incident: failed, money: { authorized: 0, captured: 30000, refunded: 27000, paidOut: 0, fees: 0, balance: 3000 } }
