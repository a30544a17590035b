process: ./driving-lessons.yaml
scenarios:
  - name: "a block of three is taken to the finish"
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
      - { send: finish, from: buyer }
      - expect: { status: completed, money: { captured: 13600, balance: 0 } }

  - name: "a lesson is moved"
    start: { parties: { seller: shop } }
    stock: { instructor-hour: 1 }
    steps:
      - { send: enrol, from: buyer, data: { lessons: 3 } }
      - { send: book, from: buyer, data: { slot: '2030-01-03T10:00:00Z' } }
      - { send: move, from: buyer, data: { slot: '2030-01-05T10:00:00Z' } }
      - wait: P6D
      - expect: { state: ready, data: { left: 2 } }
