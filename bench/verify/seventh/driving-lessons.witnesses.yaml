process: ./driving-lessons.yaml
scenarios:
  - name: "incident: the leaving fee is more than the last lesson is worth"
    start: { parties: { seller: shop } }
    stock: { instructor-hour: 1 }
    steps:
      - { send: enrol, from: buyer, data: { lessons: 3 } }
      - { send: book, from: buyer, data: { slot: '2030-01-03T10:00:00Z' } }
      - wait: P3D
      - { send: confirm, from: buyer }
      - { send: book, from: buyer, data: { slot: '2030-01-06T10:00:00Z' } }
      - wait: P3D
      - { send: confirm, from: buyer }
      - { send: withdraw, from: buyer }
      - expect: { status: incident, incident: failed, state: withdrawn }
  - name: "incident: a lesson past the end of the block divides by nothing"
    start: { parties: { seller: shop } }
    stock: { instructor-hour: 1 }
    steps:
      - { send: enrol, from: buyer, data: { lessons: 3 } }
      - { send: book, from: buyer, data: { slot: '2030-01-03T10:00:00Z' } }
      - wait: P3D
      - { send: confirm, from: buyer }
      - { send: book, from: buyer, data: { slot: '2030-01-06T10:00:00Z' } }
      - wait: P3D
      - { send: confirm, from: buyer }
      - { send: book, from: buyer, data: { slot: '2030-01-09T10:00:00Z' } }
      - wait: P3D
      - { send: confirm, from: buyer }
      - { send: book, from: buyer, data: { slot: '2030-01-12T10:00:00Z' } }
      - wait: P3D
      - { send: confirm, from: buyer }
      - expect: { status: incident, incident: expression, state: counting }
  - name: "promise: a lesson is moved a third time"
    start: { parties: { seller: shop } }
    stock: { instructor-hour: 1 }
    steps:
      - { send: enrol, from: buyer, data: { lessons: 3 } }
      - { send: book, from: buyer, data: { slot: '2030-01-03T10:00:00Z' } }
      - { send: move, from: buyer, data: { slot: '2030-01-05T10:00:00Z' } }
      - { send: move, from: buyer, data: { slot: '2030-01-06T10:00:00Z' } }
      - { send: move, from: buyer, data: { slot: '2030-01-07T10:00:00Z' } }
      - expect: { status: incident, incident: promise, state: booked }
  - name: "promise: a top-up forgets the first block"
    start: { parties: { seller: shop } }
    stock: { instructor-hour: 1 }
    steps:
      - { send: enrol, from: buyer, data: { lessons: 3 } }
      - { send: book, from: buyer, data: { slot: '2030-01-03T10:00:00Z' } }
      - wait: P3D
      - { send: confirm, from: buyer }
      - { send: book, from: buyer, data: { slot: '2030-01-06T10:00:00Z' } }
      - wait: P3D
      - { send: confirm, from: buyer }
      - { send: book, from: buyer, data: { slot: '2030-01-09T10:00:00Z' } }
      - wait: P3D
      - { send: confirm, from: buyer }
      - { send: top-up, from: buyer, data: { lessons: 3 } }
      - expect: { status: incident, incident: promise, state: ready }
  - name: "promise: a declined top-up still gives its lessons"
    start: { parties: { seller: shop } }
    stock: { instructor-hour: 1 }
    script: { chargeBuyer: [ok, fail] }
    steps:
      - { send: enrol, from: buyer, data: { lessons: 3 } }
      - { send: book, from: buyer, data: { slot: '2030-01-03T10:00:00Z' } }
      - wait: P3D
      - { send: confirm, from: buyer }
      - { send: book, from: buyer, data: { slot: '2030-01-06T10:00:00Z' } }
      - wait: P3D
      - { send: confirm, from: buyer }
      - { send: book, from: buyer, data: { slot: '2030-01-09T10:00:00Z' } }
      - wait: P3D
      - { send: confirm, from: buyer }
      - { send: top-up, from: buyer, data: { lessons: 3 } }
      - expect: { status: incident, incident: promise, state: ready }
  - name: "money-left: a break that never ends finishes the course with lessons unused"
    start: { parties: { seller: shop } }
    stock: { instructor-hour: 1 }
    steps:
      - { send: enrol, from: buyer, data: { lessons: 3 } }
      - { send: book, from: buyer, data: { slot: '2030-01-03T10:00:00Z' } }
      - wait: P3D
      - { send: confirm, from: buyer }
      - { send: take-a-break, from: buyer }
      - wait: P180D
      - expect: { status: completed, money: { balance: 9067 } }
  - name: "money-stuck: a break before the first lesson keeps the whole block"
    start: { parties: { seller: shop } }
    stock: { instructor-hour: 1 }
    steps:
      - { send: enrol, from: buyer, data: { lessons: 3 } }
      - { send: take-a-break, from: buyer }
      - wait: P400D
      - expect: { status: waiting, state: on-a-break, money: { balance: 13600 } }
  - name: "party-sets-amount: a pupil sends the price with the enrolment"
    start: { parties: { seller: shop } }
    stock: { instructor-hour: 1 }
    steps:
      - { send: enrol, from: buyer, data: { lessons: 3, price: 100 } }
      - { send: book, from: buyer, data: { slot: '2030-01-03T10:00:00Z' } }
      - wait: P3D
      - { send: confirm, from: buyer }
      - { send: book, from: buyer, data: { slot: '2030-01-06T10:00:00Z' } }
      - wait: P3D
      - { send: confirm, from: buyer }
      - { send: book, from: buyer, data: { slot: '2030-01-09T10:00:00Z' } }
      - wait: P3D
      - { send: confirm, from: buyer }
      - { send: finish, from: buyer }
      - expect: { status: completed, money: { captured: 1300 } }
  - name: "unpaid-delivery: an enquiry that goes quiet gets a record of training"
    start: { parties: { seller: shop } }
    stock: { instructor-hour: 1 }
    steps:
      - wait: P30D
      - expect: { status: completed, data: { itemDeliveryStatus: delivered }, money: { captured: 0 } }
  - name: "incident: a third dispute passes the limit on visits"
    start: { parties: { seller: shop } }
    stock: { instructor-hour: 1 }
    steps:
      - { send: enrol, from: buyer, data: { lessons: 3 } }
      - { send: book, from: buyer, data: { slot: '2030-01-03T10:00:00Z' } }
      - wait: P3D
      - { send: dispute, from: buyer }
      - { send: concede, from: seller }
      - { send: book, from: buyer, data: { slot: '2030-01-06T10:00:00Z' } }
      - wait: P3D
      - { send: dispute, from: buyer }
      - { send: concede, from: seller }
      - { send: book, from: buyer, data: { slot: '2030-01-09T10:00:00Z' } }
      - wait: P3D
      - { send: dispute, from: buyer }
      - expect: { status: incident, incident: loop }
  - name: "money-left: an expired block is refunded without the share of its enrolment"
    start: { parties: { seller: shop } }
    stock: { instructor-hour: 1 }
    steps:
      - { send: enrol, from: buyer, data: { lessons: 3 } }
      - { send: book, from: buyer, data: { slot: '2030-01-03T10:00:00Z' } }
      - wait: P3D
      - { send: confirm, from: buyer }
      - wait: P90D
      - expect: { state: expired, incident: money-left, money: { balance: 667 } }
  - name: "incident: a lesson after a top-up is valued on everything ever paid"
    start: { parties: { seller: shop } }
    stock: { instructor-hour: 1 }
    steps:
      - { send: enrol, from: buyer, data: { lessons: 3 } }
      - { send: book, from: buyer, data: { slot: '2030-01-03T10:00:00Z' } }
      - wait: P3D
      - { send: confirm, from: buyer }
      - { send: book, from: buyer, data: { slot: '2030-01-06T10:00:00Z' } }
      - wait: P3D
      - { send: confirm, from: buyer }
      - { send: book, from: buyer, data: { slot: '2030-01-09T10:00:00Z' } }
      - wait: P3D
      - { send: confirm, from: buyer }
      - { send: top-up, from: buyer, data: { lessons: 3 } }
      - { send: book, from: buyer, data: { slot: '2030-01-12T10:00:00Z' } }
      - wait: P3D
      - { send: confirm, from: buyer }
      - { send: book, from: buyer, data: { slot: '2030-01-15T10:00:00Z' } }
      - wait: P3D
      - { send: confirm, from: buyer }
      - expect: { status: incident, incident: failed, state: counting }
