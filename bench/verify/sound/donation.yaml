# A gift of any size, with an optional tip for the platform.
processId: donation
itemId: donation
itemName: Donation
initialState: giving
initialStateData: { currency: USD, goal: 500000 }
states:
  - name: giving
    on:
      - {
          event: give,
          by: [buyer],
          accepts: { amount: { type: money, min: 100 } },
          actions: [{ use: chargeBuyer, with: { amount: '${ data.amount }' }, onError: giving }, payOutSeller],
          goToState: thanking,
        }
  - name: thanking
    on:
      - {
          event: tip,
          by: [buyer],
          accepts: { tip: money },
          actions: [{ use: chargeBuyer, with: { amount: '${ data.tip }' }, onError: given }, takeFee],
          goToState: given,
        }
      - { after: PT1H, goToState: given }
  - name: given
