# A quantity and a budget that only inform the seller's quote.
processId: brief-and-quote
itemId: brief-and-quote
itemName: Flyers
initialState: asking
initialStateData: { currency: EUR }
states:
  - {
      name: asking,
      on:
        [
          {
            event: ask,
            by: [buyer],
            accepts: { quantity: { type: integer, min: 1 }, maxTotal: money },
            goToState: quoting,
          },
        ],
    }
  - {
      name: quoting,
      on: [{ event: quote, by: [seller], accepts: { price: { type: money, min: 1 } }, goToState: quoted }],
    }
  - {
      name: quoted,
      on: [{ event: pay, by: [buyer], actions: [{ use: chargeBuyer, onError: quoted }], goToState: printed }],
    }
  - { name: printed, actions: [payOutSeller] }
