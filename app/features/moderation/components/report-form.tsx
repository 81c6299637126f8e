import { getCollectionProps, getFormProps } from "@conform-to/react";
import { Form } from "@remix-run/react";
import type { ReactElement } from "react";
import { REASONS, type Reason } from "#app/features/moderation/report.ts";
import { reportSchema } from "#app/features/moderation/schema.ts";
import { Button } from "#app/ui/button.tsx";
import { ClientId } from "#app/ui/client-id.tsx";
import { FieldError, TextArea, labelClass } from "#app/ui/fields.tsx";
import { Toast } from "#app/ui/toast.tsx";
import { useZodForm } from "#app/ui/use-zod-form.ts";

export function ReportForm(): ReactElement {
  const { form, fields, isPending, error } = useZodForm(reportSchema, { intent: "report" });
  const radios = getCollectionProps(fields.reason, {
    type: "radio",
    options: Object.keys(REASONS),
  });

  return (
    <Form method="post" replace className="grid grid-cols-1 gap-5" {...getFormProps(form)}>
      <input type="hidden" name="intent" value="report" />
      <fieldset>
        <legend className={labelClass}>What is wrong?</legend>
        <div className="divide-y rounded-xl border bg-page">
          {radios.map(({ key, ...radio }) => (
            <label
              key={key}
              className="flex min-h-12 cursor-pointer items-center justify-between gap-4 px-4 text-sm"
            >
              {REASONS[radio.value as Reason]}
              <input {...radio} className="size-4 shrink-0 accent-link" />
            </label>
          ))}
        </div>
        <FieldError field={fields.reason} />
      </fieldset>
      <TextArea field={fields.note} label="Details (optional)" rows={3} />
      <Button busy={isPending && "Sending..."} className="sm:justify-self-start">
        Send Report
      </Button>
      {error && <Toast isError message={error} />}
      <ClientId />
    </Form>
  );
}
