import type { FieldMetadata } from "@conform-to/react";
import type { ReactElement } from "react";
import { feeOn, type Fees } from "#app/lib/fees.ts";
import { formatMoney, parsePrice } from "#app/lib/money.ts";
import { TextField } from "./fields.tsx";

export function describeFees(fees: Fees, currency: string): string {
  const card = `${fees.cardPercent}% + ${formatMoney(fees.cardFixed, currency)}`;
  return `The site keeps ${fees.percent}% of a payment, and never less than the card fee of ${card}.`;
}

function describeShare(price: number, fees: Fees, currency: string): string {
  const share = formatMoney(price - feeOn(price, fees), currency);
  // The fee can be taken on the tax too, which depends on where the fan lives.
  return `You get ${fees.addsTax ? "about " : ""}${share} of ${formatMoney(price, currency)}.`;
}

interface Props {
  field: FieldMetadata<string | undefined>;
  label: string;
  currency: string;
  fees: Fees;
  hint?: string;
  required?: boolean;
}

/** Says what the creator will get of the price, as they type it. */
export function PriceField({ field, label, currency, fees, hint, required }: Props): ReactElement {
  const price = parsePrice(field.value ?? "", currency);
  return (
    <TextField
      field={field}
      label={`${label} (${currency.toUpperCase()})`}
      hint={
        <>
          <span aria-live="polite" className="font-medium text-ink">
            {price.ok && describeShare(price.value, fees, currency)}
          </span>{" "}
          {describeFees(fees, currency)} {hint}
        </>
      }
      inputMode="decimal"
      autoComplete="off"
      required={required}
    />
  );
}
