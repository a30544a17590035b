# A card of lessons that pays out as it is used, and is wound up by either side.
processId: lesson-card
itemId: lesson-card
itemName: Lesson card
initialState: offered
initialStateData: { price: 15000, currency: EUR }
states:
  - name: offered
    on:
      - { event: buy, by: [buyer], actions: [{ use: chargeBuyer, onError: offered }], goToState: open }
      - { event: cancel, by: [buyer, seller], goToState: wound-up }
  - name: open
    on:
      - { event: attended, by: [buyer], actions: [{ use: payOutSeller, with: { amount: 5000 } }] }
      - { when: money.balance == 0, goToState: used }
      - { event: cancel, by: [buyer, seller], goToState: wound-up }
      - { after: P1Y, goToState: wound-up }
  - { name: used, actions: [refundBuyer] }
  - { name: wound-up, actions: [refundBuyer], outcome: cancelled }
