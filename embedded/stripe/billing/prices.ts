/** Stripe's least charge in dollars and euros. The stand-in applies it to every currency. */
export const MINIMUM_CHARGE = 50;

const TEST_TAX_PERCENT = 10;
export const TEST_TAX_LABEL = `Test tax, a fixed ${TEST_TAX_PERCENT}%`;

export const percentOf = (amount: number, percent: number): number =>
  Math.round((amount * percent) / 100);

export const taxOn = (amount: number): number => percentOf(amount, TEST_TAX_PERCENT);
