import { getFormProps } from "@conform-to/react";
import { Form } from "@remix-run/react";
import type { ReactElement } from "react";
import { goLiveSchema } from "#app/features/live/schema.ts";
import {
  AudienceFields,
  FOR_EVERYONE,
  type Pricing,
} from "#app/features/videos/components/audience-fields.tsx";
import { TimeFields } from "#app/features/videos/components/time-fields.tsx";
import { VisibilityField } from "#app/features/videos/components/visibility-field.tsx";
import { Button } from "#app/ui/button.tsx";
import { ClientId } from "#app/ui/client-id.tsx";
import { TextField } from "#app/ui/fields.tsx";
import { Toast } from "#app/ui/toast.tsx";
import { useZodForm } from "#app/ui/use-zod-form.ts";

export const TIME_HINT =
  "Optional. Until this time, or until you press Go Live, what your app sends is a preview that only you see. A Public stream is in Coming Soon meanwhile.";

interface Props {
  zones: string[];
  /** Null where there is no audience to choose. */
  pricing: Pricing | null;
  mayPublish: boolean;
}

export function GoLiveForm({ zones, pricing, mayPublish }: Props): ReactElement {
  const { form, fields, isPending, error } = useZodForm(goLiveSchema, {
    defaultValue: {
      visibility: mayPublish ? "Public" : "Private",
      audience: "everyone",
      timeZone: "UTC",
    },
  });

  return (
    <Form method="post" className="grid grid-cols-1 gap-5" {...getFormProps(form)}>
      <TextField field={fields.title} label="Title" dir="auto" required />
      <VisibilityField field={fields.visibility} />
      {pricing && <AudienceFields video={FOR_EVERYONE} fields={fields} pricing={pricing} />}
      <div className="grid grid-cols-1 gap-5 sm:grid-cols-2">
        <TimeFields fields={fields} zones={zones} isNew label="Starts at" hint={TIME_HINT} />
      </div>
      <Button busy={isPending && "Setting up..."} className="justify-self-start">
        Set Up Stream
      </Button>
      {error && <Toast isError message={error} />}
      <ClientId />
    </Form>
  );
}
