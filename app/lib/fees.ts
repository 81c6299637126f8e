/** What the site keeps of a payment, and what a card costs it. */
export interface Fees {
  percent: number;
  cardPercent: number;
  /** In the currency's smallest unit. */
  cardFixed: number;
  addsTax: boolean;
}

// Percentages have two decimals, so in hundredths the sums stay whole.
const hundredths = (percent: number): number => Math.round(percent * 100);

export function cardFeeOn(amount: number, { cardPercent, cardFixed }: Fees): number {
  return Math.min(amount, Math.ceil((amount * hundredths(cardPercent)) / 10_000) + cardFixed);
}

/** The site's share of a price, which is never less than the card costs it. */
export function feeOn(price: number, fees: Fees): number {
  return Math.max(Math.round((price * fees.percent) / 100), cardFeeOn(price, fees));
}

/** The card's cost as a percentage of a price, rounded up to the two decimals that Stripe takes. */
export function cardPercentOn(price: number, fees: Fees): number {
  return Math.ceil((cardFeeOn(price, fees) * 10_000) / price) / 100;
}

/** The site's share of a membership, which Stripe takes only as a percentage. */
export function feePercentOn(price: number, fees: Fees): number {
  return Math.max(fees.percent, cardPercentOn(price, fees));
}
