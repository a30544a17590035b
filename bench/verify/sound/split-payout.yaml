# A seller that is paid its goods and its postage apart, after a check by another role.
processId: split-payout
itemId: split-payout
itemName: Vase
initialState: offered
initialStateData: { price: 5400, currency: EUR }
states:
  - {
      name: offered,
      on: [{ event: pay, by: [buyer], actions: [{ use: chargeBuyer, onError: offered }], goToState: paid }],
    }
  - { name: paid, on: [{ event: clear, by: [moderator], goToState: sold }, { after: P5D, goToState: sold }] }
  - {
      name: sold,
      actions:
        [
          { use: payOutSeller, with: { amount: 400, description: Postage } },
          { use: payOutSeller, with: { description: Goods } },
        ],
    }
