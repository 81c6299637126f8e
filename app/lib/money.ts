// Amounts are integers in the currency's smallest unit, as Stripe counts it.
import { ok, refuse, type Result } from "./result.ts";

/** Stripe's list, which differs from ISO's and so from `Intl`'s. */
const WITHOUT_CENTS = "bif clp djf gnf jpy kmf krw mga pyg rwf vnd vuv xaf xof xpf";

/** Stripe wants their amounts in multiples of 10 or 100, which a fee in percent is not. */
export const UNSUPPORTED_CURRENCIES = ["bhd", "isk", "jod", "kwd", "omr", "tnd", "ugx"];

const decimalsOf = (currency: string): number => (WITHOUT_CENTS.includes(currency) ? 0 : 2);

export function formatMoney(amount: number, currency: string): string {
  const decimals = decimalsOf(currency);
  return (amount / 10 ** decimals).toLocaleString("en", {
    style: "currency",
    currency,
    minimumFractionDigits: decimals,
  });
}

/** A price as it is offered, to which checkout may add tax. */
export function formatPrice(amount: number, currency: string, addsTax: boolean): string {
  return formatMoney(amount, currency) + (addsTax ? " + tax" : "");
}

/** As it is typed into a form, or read by a spreadsheet: 9.99. */
export function plainAmount(amount: number, currency: string): string {
  const decimals = decimalsOf(currency);
  return (amount / 10 ** decimals).toFixed(decimals);
}

/** Reads "9.99" or "9,99". Null for anything that would have to be rounded or guessed. */
function parseAmount(typed: string, currency: string): number | null {
  const decimals = decimalsOf(currency);
  const [, whole, fraction = ""] = /^(\d{1,12})(?:[.,](\d+))?$/.exec(typed.trim()) ?? [];
  if (!whole || fraction.length > decimals) return null;
  return Number(whole + fraction.padEnd(decimals, "0"));
}

/** As the `price` domain has them. Stripe takes eight digits at most. */
export const PRICE = { min: 100, max: 99_999_999 };

export function parsePrice(typed: string, currency: string): Result<number> {
  const amount = parseAmount(typed, currency);
  if (amount !== null && amount >= PRICE.min && amount <= PRICE.max) return ok(amount);
  const [min, max] = [PRICE.min, PRICE.max].map((limit) => plainAmount(limit, currency));
  return refuse(400, `Price must be an amount from ${min} to ${max}`, "price");
}
