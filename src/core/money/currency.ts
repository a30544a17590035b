// ISO 4217 by decimals. A table, not `Intl`, whose answers differ between Node versions and from the standard.
const CODES = {
  0: 'BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX UYI VND VUV XAF XOF XPF',
  2: `AED AFN ALL AMD ANG AOA ARS AUD AWG AZN BAM BBD BDT BGN BMD BND BOB BRL BSD BTN BWP BYN BZD CAD CDF CHF CNY COP
      CRC CUP CVE CZK DKK DOP DZD EGP ERN ETB EUR FJD FKP GBP GEL GHS GIP GMD GTQ GYD HKD HNL HTG HUF IDR ILS INR IRR
      JMD KES KGS KHR KPW KYD KZT LAK LBP LKR LRD LSL MAD MDL MGA MKD MMK MNT MOP MRU MUR MVR MWK MXN MYR MZN NAD NGN
      NIO NOK NPR NZD PAB PEN PGK PHP PKR PLN QAR RON RSD RUB SAR SBD SCR SDG SEK SGD SHP SLE SOS SRD SSP STN SVC SYP
      SZL THB TJS TMT TOP TRY TTD TWD TZS UAH USD UYU UZS VED VES WST XCD XCG YER ZAR ZMW ZWG`,
  3: 'BHD IQD JOD KWD LYD OMR TND',
};

const DIGITS = new Map(
  Object.entries(CODES).flatMap(([digits, codes]) => codes.split(/\s+/).map((code) => [code, Number(digits)] as const)),
);

/** The decimals of a currency, or undefined if there is no such currency. */
export function minorDigits(currency: string): number | undefined {
  return DIGITS.get(currency.toUpperCase());
}

/** Making one takes far longer than using it. */
const formats = new Map<string, Intl.NumberFormat>();

/** An amount in minor units as people read it. */
export function formatMoney(amount: number, currency: string | null): string {
  const digits = currency === null ? undefined : minorDigits(currency);
  if (currency === null || digits === undefined) return `${amount}${currency === null ? '' : ` ${currency}`}`;
  const format =
    formats.get(currency) ??
    new Intl.NumberFormat('en-US', {
      style: 'currency',
      currency,
      minimumFractionDigits: digits,
      maximumFractionDigits: digits,
    });
  formats.set(currency, format);
  // As decimal text, so that no digit of a large amount is rounded away.
  return format.format(`${amount}e-${digits}` as `${number}`).replace('\u00a0', ' ');
}
