# A shop that records how much of its price is tax and postage.
processId: price-tag
itemId: price-tag
itemName: Candle
initialState: offered
initialStateData: { price: 1190, currency: EUR, vatRate: 19, shippingDays: 3 }
states:
  - {
      name: offered,
      on: [{ event: pay, by: [buyer], actions: [{ use: chargeBuyer, onError: offered }], goToState: sold }],
    }
  - { name: sold, actions: [{ use: set, with: { vat: '${ share(data.price, data.vatRate, 100 + data.vatRate) }' } }] }
