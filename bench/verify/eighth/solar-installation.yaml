# A paid roof survey, a quote, and then three stages: scaffold, panels and wiring.
# Each stage is funded before work starts and paid out once it is signed off.
# A tenth of each is retained until the system has run for 30 days.
processId: solar-installation
itemId: rooftop-solar
itemName: Rooftop solar system
zone: Europe/Madrid
roles: [buyer, seller]
fields:
  surveyFee: money
  price: { type: money, label: Contract price }
  currency: string
  paymentMethod: string
  quote: { type: money, min: 200000, max: 900000 }
  panels: { type: integer, min: 4, max: 30 }
  stage: { type: integer, label: Stages finished }
  instalment: money
  retained: money
  snags: { type: integer, label: Snags in this stage }
  rebookings: integer
initialState: enquiry
initialStateData: { surveyFee: 15000, price: 0, currency: EUR, stage: 0, retained: 0, snags: 0, rebookings: 0 }
show:
  buyer: [surveyFee, price, currency, quote, panels, stage, instalment, retained, clientSecret]
  seller: [surveyFee, price, currency, quote, panels, stage, instalment, retained, snags]
promises:
  - name: the owner pays no more than the survey and the contract
    always: money.captured <= data.surveyFee + data.price
  - name: a commissioned system has had all three stages
    atEnd: "!('running' in entered) || data.stage == 3"
states:
  - name: enquiry
    on:
      - event: book-survey
        by: [buyer]
        accepts: ['paymentMethod?']
        actions:
          - { use: authorizePayment, with: { amount: '${ data.surveyFee }' }, onError: enquiry }
        goToState: survey-booked
      - { after: P30D, goToState: dropped }

  - name: survey-booked
    on:
      - event: surveyed
        by: [seller]
        actions:
          - { use: capturePayment, onError: dropped }
          - payOutSeller
        goToState: quoting
      # A new date gets a new hold.
      - event: rebook
        by: [buyer, seller]
        if: data.rebookings < 2
        actions:
          - { use: set, with: { rebookings: '${ data.rebookings + 1 }' } }
          - voidPayment
          - { use: authorizePayment, with: { amount: '${ data.surveyFee }' }, onError: dropped }
        goToState: survey-booked
      - { after: P4D, goToState: dropped }

  - name: quoting
    maxVisits: 3
    on:
      - { event: send-quote, by: [seller], accepts: [quote, panels], goToState: quoted }
      - { event: unsuitable, by: [seller], goToState: survey-only }
      - { after: P21D, goToState: survey-only }

  - name: quoted
    on:
      - event: sign
        by: [buyer]
        actions:
          - { use: reserveStock, with: { resource: panel, quantity: '${ data.panels }' }, onError: quoted }
          - { use: set, with: { price: '${ data.quote }' } }
        goToState: funding
      - { event: ask-again, by: [buyer], if: visits.quoting < 3, goToState: quoting }
      - { after: P30D, goToState: survey-only }

  - name: funding
    actions:
      - use: set
        with:
          instalment: '${ allocate(data.price, [25, 50, 25])[data.stage] }'
          snags: 0
    on:
      - event: fund
        by: [buyer]
        accepts: ['paymentMethod?']
        actions:
          - { use: chargeBuyer, with: { amount: '${ data.instalment }' }, onError: funding }
        goToState: working
      - { after: P14D, goToState: owner-withdrew }

  - name: working
    on:
      - { event: stage-done, by: [seller], goToState: inspecting }
      - { after: P45D, goToState: installer-failed }

  - name: inspecting
    on:
      - { event: sign-off, by: [buyer], goToState: releasing }
      - event: snag
        by: [buyer]
        if: data.snags < 2
        actions: [{ use: set, with: { snags: '${ data.snags + 1 }' } }]
        goToState: fixing
      - { event: snag, by: [buyer], goToState: referred }
      - { after: P7D, goToState: releasing }

  - name: fixing
    on:
      - { event: stage-done, by: [seller], goToState: inspecting }
      - { after: P14D, goToState: referred }

  - name: referred
    label: With an independent inspector
    on:
      - { event: passed, goToState: releasing }
      - { event: failed, goToState: installer-failed }
      - { after: P30D, goToState: installer-failed }

  - name: releasing
    actions:
      - use: set
        with:
          stage: '${ data.stage + 1 }'
          retained: '${ data.retained + percent(data.instalment, 10) }'
      - { use: takeFee, with: { amount: '${ percent(data.instalment, 4) }' } }
      - { use: payOutSeller, with: { amount: '${ money.balance - data.retained }' } }
    transition:
      cases:
        - { if: data.stage < 3, goToState: funding }
      elseState: running

  - name: running
    actions: [commitStock, deliverItemToBuyer]
    on:
      - { event: fault-confirmed, actions: [{ use: refundBuyer, with: { amount: '${ data.retained }' } }], goToState: finished }
      - { after: P30D, actions: [payOutSeller], goToState: finished }

  - name: finished
  - name: survey-only

  - name: owner-withdrew
    description: The installer gets what was retained from the stages that are done.
    outcome: cancelled
    actions: [payOutSeller]

  - name: installer-failed
    description: The owner gets back this stage and what was retained.
    outcome: failed
    actions: [{ use: refundBuyer }]

  - { name: dropped, outcome: cancelled }
