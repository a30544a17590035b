process: ./solar-installation.yaml
scenarios:
  - name: "promise: instalments that are rounded one by one come to more than the contract"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { panel: 100 }
    steps:
      - { send: book-survey, from: buyer }
      - { send: surveyed, from: seller }
      - { send: send-quote, from: seller, data: { quote: 600002, panels: 12 } }
      - { send: sign, from: buyer }
      - { send: fund, from: buyer }
      - { send: stage-done, from: seller }
      - { send: sign-off, from: buyer }
      - { send: fund, from: buyer }
      - { send: stage-done, from: seller }
      - { send: sign-off, from: buyer }
      - { send: fund, from: buyer }
      - expect: { status: incident, state: working, incident: promise, money: { authorized: 0, captured: 615003, refunded: 0, paidOut: 402002, fees: 18000, balance: 195001 } }

  - name: "promise: the system is commissioned after two stages"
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
      - wait: P30D
      - expect: { status: completed, state: finished, incident: promise, money: { authorized: 0, captured: 465000, refunded: 0, paidOut: 447000, fees: 18000, balance: 0 } }

  - name: "incident: a fourth stage has no instalment"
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
      - expect: { status: incident, state: funding, incident: expression, money: { authorized: 0, captured: 615000, refunded: 0, paidOut: 531000, fees: 24000, balance: 60000 } }

  - name: "hold-expires: a rebooked survey keeps its first hold"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { panel: 100 }
    steps:
      - { send: book-survey, from: buyer }
      - wait: P3DT20H
      - { send: rebook, from: buyer }
      - wait: P3DT20H
      - { send: surveyed, from: seller }
      - expect: { status: cancelled, state: dropped, incident: null, money: { authorized: 0, captured: 0, refunded: 0, paidOut: 0, fees: 0, balance: 0 }, data: { lastError: { action: capturePayment, code: hold-expired, message: 'the hold has expired: it lasts 7 days' } } }

  - name: "incident: a rebooking makes a second hold beside the first"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { panel: 100 }
    steps:
      - { send: book-survey, from: buyer }
      - { send: rebook, from: seller }
      - expect: { status: cancelled, state: dropped, incident: null, money: { authorized: 0, captured: 0, refunded: 0, paidOut: 0, fees: 0, balance: 0 }, data: { lastError: { action: authorizePayment, code: money, message: 'an authorization is already open: capture or void it first' } } }

  - name: "incident: a third request for a new quote overruns quoting"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { panel: 100 }
    steps:
      - { send: book-survey, from: buyer }
      - { send: surveyed, from: seller }
      - { send: send-quote, from: seller, data: { quote: 600000, panels: 12 } }
      - { send: ask-again, from: buyer }
      - { send: send-quote, from: seller, data: { quote: 600000, panels: 12 } }
      - { send: ask-again, from: buyer }
      - { send: send-quote, from: seller, data: { quote: 600000, panels: 12 } }
      - { send: ask-again, from: buyer }
      - expect: { status: incident, state: quoted, incident: loop, money: { authorized: 0, captured: 15000, refunded: 0, paidOut: 15000, fees: 0, balance: 0 } }

  - name: "money-stuck: a snag that is never fixed keeps the stage's money"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { panel: 100 }
    steps:
      - { send: book-survey, from: buyer }
      - { send: surveyed, from: seller }
      - { send: send-quote, from: seller, data: { quote: 600000, panels: 12 } }
      - { send: sign, from: buyer }
      - { send: fund, from: buyer }
      - { send: stage-done, from: seller }
      - { send: snag, from: buyer }
      - wait: P3Y
      - expect: { status: waiting, state: fixing, incident: null, money: { authorized: 0, captured: 165000, refunded: 0, paidOut: 15000, fees: 0, balance: 150000 } }

  - name: "money-left: the retention stays behind when the owner stops after a stage"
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
      - wait: P14D
      - expect: { status: cancelled, state: dropped, incident: money-left, money: { authorized: 0, captured: 165000, refunded: 0, paidOut: 144000, fees: 6000, balance: 15000 } }

  - name: "money-left: an installer who fails a later stage leaves the retention unrefunded"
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
      - wait: P45D
      - expect: { status: failed, state: installer-failed, incident: money-left, money: { authorized: 0, captured: 465000, refunded: 300000, paidOut: 144000, fees: 6000, balance: 15000 } }

  - name: "incident: a tenth of the contract is a cent more than was retained"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { panel: 100 }
    steps:
      - { send: book-survey, from: buyer }
      - { send: surveyed, from: seller }
      - { send: send-quote, from: seller, data: { quote: 600016, panels: 12 } }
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
      - { send: fault-confirmed }
      - expect: { status: incident, state: running, incident: failed, money: { authorized: 0, captured: 615016, refunded: 0, paidOut: 531015, fees: 24000, balance: 60001 } }

  - name: "promise: a stage that the inspector passes is funded a second time"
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
      - { send: snag, from: buyer }
      - wait: P14D
      - { send: passed }
      - { send: fund, from: buyer }
      - expect: { status: incident, state: working, incident: promise, money: { authorized: 0, captured: 765000, refunded: 0, paidOut: 402000, fees: 18000, balance: 345000 } }

  - name: "party-sets-amount: the owner signs for a quote of their own"
    start: { buyerId: buyer, parties: { seller: seller } }
    stock: { panel: 100 }
    steps:
      - { send: book-survey, from: buyer }
      - { send: surveyed, from: seller }
      - { send: send-quote, from: seller, data: { quote: 600000, panels: 12 } }
      - { send: sign, from: buyer, data: { quote: 200000 } }
      - { send: fund, from: buyer }
      - expect: { status: waiting, state: working, incident: null, money: { authorized: 0, captured: 65000, refunded: 0, paidOut: 15000, fees: 0, balance: 50000 } }
