// What the usual English names of messages, states and fields say of them. Any other name says nothing.

/** Matches a name that begins with one of these words, such as `ship` in `ship-now`. */
const beginsWith = (words: string): RegExp => new RegExp(`^(${words})(?![a-z])`);
const is = (words: string): RegExp => new RegExp(`^(${words})$`);

export const NAMES = {
  /** Money can change hands outside the deal, or not at all. */
  otherWayToPay:
    /cash|cheque|invoice|transfer|wire|voucher|gift|free|waive|credit|offline|door|on-?site|in-?person|warranty/i,
  payment: /pay|paid/i,
  paysNow: is('pay([-_.]?(now|balance|rest|deposit|remainder))?'),
  deposit: /deposit|bond|caution/i,
  /** A payment that comes on top of the price. */
  onTop: /fee|sample|insur|service|surcharge/i,
  /** The last word in the name of a number that is there to be paid by someone. */
  sum: /^(fee|postage|shipping|deposit|discount|commission|surcharge|tip|bonus|penalty|bid|offer|counter)s?$/i,
  refund: /refund/i,
  tip: /tip|donat|gratuity/i,
  tax: /tax|vat/i,
  /** How many of the item are bought. `nights` or `guests` could as well be asked with a flat price. */
  quantity: is('quantity|qty|units|copies|tickets'),
  /** A count for which one of the item is enough. */
  timeOrPeople:
    /minute|hour|day|night|week|month|year|session|lesson|people|person|guest|adult|child|passenger|player|size|km|mile/i,
  /** The seller has done its part. */
  fulfils: beginsWith(
    'ship|shipped|dispatch|dispatched|post|posted|deliver|delivered|drop-off|dropped-off|hand-over|handed-over|submit|upload|complete|finish|fulfil|fulfill',
  ),
  /** The seller will not do its part. */
  backsOut: is('cancel|decline|refuse|reject|give-up|call-off|drop-out|withdraw'),
  leaves: beginsWith('cancel|leave|stop|quit|unsubscribe'),
  /** The buyer has what it paid for. */
  hasGoods: is('receive|received|arrived|confirm-receipt|confirm-delivery'),
  approves: is('approve|accept-work|sign-off'),
  saysYes: beginsWith('accept|approve|uphold|grant|admit'),
  saysNo: beginsWith('reject|dismiss|deny|decline|refuse'),
  lost: beginsWith('lost|stolen'),
  /** What was hired is back. */
  bringsBack: is('return|returned|brought-back'),
};
