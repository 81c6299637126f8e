import { getFormProps, type FieldMetadata } from "@conform-to/react";
import { Form } from "@remix-run/react";
import type { ReactElement } from "react";
import { tierSchema, type TIER_PARTS } from "#app/features/billing/schema.ts";
import type { Fees } from "#app/lib/fees.ts";
import { FormError } from "#app/ui/alert.tsx";
import { Button } from "#app/ui/button.tsx";
import { ClientId } from "#app/ui/client-id.tsx";
import { TextArea, TextField } from "#app/ui/fields.tsx";
import { PriceField } from "#app/ui/price-field.tsx";
import { useZodForm } from "#app/ui/use-zod-form.ts";

interface Pricing {
  currency: string;
  fees: Fees;
}

interface FieldsProps extends Pricing {
  fields: Record<keyof typeof TIER_PARTS, FieldMetadata<string | undefined>>;
  priceHint?: string;
}

export function TierFields({ fields, currency, fees, priceHint }: FieldsProps): ReactElement {
  return (
    <>
      <div className="grid grid-cols-1 gap-5 sm:grid-cols-2">
        <TextField field={fields.name} label="Name" dir="auto" autoComplete="off" required />
        <PriceField
          field={fields.price}
          label="Price a month"
          currency={currency}
          fees={fees}
          hint={priceHint}
          required
        />
      </div>
      <TextArea field={fields.features} label="Features" hint="One to a line." rows={4} />
    </>
  );
}

/** Adds a tier. */
export function TierForm(pricing: Pricing): ReactElement {
  const { form, fields, isPending, error } = useZodForm(tierSchema, {
    intent: "tier",
    clearsOnSuccess: true,
  });

  return (
    <Form method="post" className="grid grid-cols-1 gap-5" {...getFormProps(form)}>
      <input type="hidden" name="intent" value="tier" />
      <FormError error={error} />
      <TierFields fields={fields} {...pricing} />
      <Button busy={isPending && "Saving..."} className="justify-self-start">
        Add Tier
      </Button>
      <ClientId />
    </Form>
  );
}
