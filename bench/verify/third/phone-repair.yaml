processId: phone-repair
itemId: repair
itemName: Phone repair by post
initialState: booking
initialStateData: { currency: USD, checkFee: 2500, limit: 30000 }
states:
  - name: booking
    on:
      - event: book
        by: [buyer]
        accepts: { fault: string }
        actions: [{ use: chargeBuyer, with: { amount: '${ data.checkFee }' }, onError: booking }]
        goToState: in-the-post
      - { after: P1D, goToState: closed }
  - name: in-the-post
    on:
      - { event: checked-in, goToState: diagnosing }
      - { after: P14D, actions: [refundBuyer], goToState: closed }
  - name: diagnosing
    on:
      - event: estimate
        by: [technician]
        accepts: { parts: money, labour: money }
        if: event.parts + event.labour > 0 && event.parts + event.labour <= data.limit
        goToState: deciding
      - { event: beyond-repair, by: [technician], goToState: sent-back }
      - { after: P5D, actions: [refundBuyer], goToState: closed }
  - name: deciding
    on:
      - event: repair-it
        by: [buyer]
        actions: [{ use: authorizePayment, with: { amount: '${ data.parts + data.labour }' }, onError: deciding }]
        goToState: repairing
      - { after: P7D, goToState: sent-back }
  - name: repairing
    on:
      - { event: repaired, by: [technician], actions: [capturePayment], goToState: repaired }
      - { event: wait-for-part, by: [technician], goToState: awaiting-part }
      - { after: P3D, goToState: sent-back }
  - name: awaiting-part
    on:
      - { event: repaired, by: [technician], actions: [capturePayment], goToState: repaired }
      - { after: P3D, goToState: sent-back }
  - name: repaired
    actions:
      - { use: payOutSeller, with: { to: technician, amount: '${ data.labour }' } }
      - takeFee
  - { name: sent-back, actions: [takeFee], outcome: cancelled }
  - { name: closed, outcome: cancelled }
