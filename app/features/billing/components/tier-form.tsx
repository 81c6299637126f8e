import { getFormProps } from "@conform-to/react";
import { Form } from "@remix-run/react";
import type { ReactElement } from "react";
import type { Tier } from "#app/features/billing/billing.ts";
import { TIER_PARTS, tierSchema, tierValuesOf } from "#app/features/billing/schema.ts";
import type { Fees } from "#app/lib/fees.ts";
import { FormError } from "#app/ui/alert.tsx";
import { Button } from "#app/ui/button.tsx";
import { ClientId } from "#app/ui/client-id.tsx";
import { EditGuard } from "#app/ui/edit-guard.tsx";
import { TextArea, TextField } from "#app/ui/fields.tsx";
import { PriceField } from "#app/ui/price-field.tsx";
import { useZodForm } from "#app/ui/use-zod-form.ts";

interface Props {
  tier?: Tier;
  currency: string;
  fees: Fees;
}

/** Changes the tier, or without one adds a tier. */
export function TierForm({ tier, currency, fees }: Props): ReactElement {
  const saved = tier && tierValuesOf(tier, currency);
  const { form, fields, isPending, error } = useZodForm(tierSchema, {
    intent: "tier",
    clearsOnSuccess: !tier,
    defaultValue: saved,
  });

  return (
    <Form method="post" className="grid grid-cols-1 gap-5" {...getFormProps(form)}>
      <input type="hidden" name="intent" value="tier" />
      {saved && <EditGuard parts={TIER_PARTS} saved={saved} />}
      <FormError error={error} />
      <div className="grid grid-cols-1 gap-5 sm:grid-cols-2">
        <TextField field={fields.name} label="Name" dir="auto" autoComplete="off" required />
        <PriceField
          field={fields.price}
          label="Price a month"
          currency={currency}
          fees={fees}
          hint={tier && "A new price is for new members. Those you have keep theirs."}

          required
        />
      </div>
      <TextArea field={fields.features} label="Features" hint="One to a line." rows={4} />
      <Button busy={isPending && "Saving..."} className="justify-self-start">
        {tier ? "Save Changes" : "Add Tier"}
      </Button>
      <ClientId />
    </Form>
  );
}
