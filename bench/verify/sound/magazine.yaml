# Issues that the reader keeps, and a first one that can be sent back.
processId: magazine
itemId: magazine
itemName: Magazine
initialState: billing
initialStateData: { price: 700, currency: GBP }
states:
  - name: billing
    actions: [{ use: chargeBuyer, onError: ended }, deliverItemToBuyer]
    transition: { elseState: reading }
  - name: reading
    on:
      - { event: withdraw, by: [buyer], if: visits.reading == 1, actions: [refundBuyer, revokeItem], goToState: ended }
      - { event: stop, by: [buyer], goToState: ended }
      - { after: P1M, goToState: billing }
  - name: ended
