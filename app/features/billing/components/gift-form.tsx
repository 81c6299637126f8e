import { getFormProps, getSelectProps } from "@conform-to/react";
import { Form } from "@remix-run/react";
import type { ReactElement } from "react";
import type { Tier } from "#app/features/billing/billing.ts";
import { giftSchema } from "#app/features/billing/schema.ts";
import { FormError } from "#app/ui/alert.tsx";
import { Button } from "#app/ui/button.tsx";
import { ClientId } from "#app/ui/client-id.tsx";
import { Field, TextField } from "#app/ui/fields.tsx";
import { useZodForm } from "#app/ui/use-zod-form.ts";

export function GiftForm({ tiers }: { tiers: Tier[] }): ReactElement {
  const { form, fields, isPending, error } = useZodForm(giftSchema, {
    intent: "gift",
    clearsOnSuccess: true,
  });
  return (
    <Form method="post" className="grid grid-cols-1 gap-5 sm:grid-cols-2" {...getFormProps(form)}>
      <input type="hidden" name="intent" value="gift" />
      {error && (
        <div className="col-span-full">
          <FormError error={error} />
        </div>
      )}
      <TextField
        field={fields.username}
        label="Username"
        autoComplete="off"
        autoCapitalize="none"
        required
      />
      <Field field={fields.tierId} label="Tier">
        <select className="input" {...getSelectProps(fields.tierId)}>
          {tiers.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
      </Field>
      <Button busy={isPending && "Giving..."} className="justify-self-start">
        Give a Free Month
      </Button>
      <ClientId />
    </Form>
  );
}
