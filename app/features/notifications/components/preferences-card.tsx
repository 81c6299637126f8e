import { getFormProps, getInputProps } from "@conform-to/react";
import { Form } from "@remix-run/react";
import type { ReactElement } from "react";
import {
  PREFERENCE_LABELS,
  preferencesSchema,
  type Preferences,
} from "#app/features/notifications/schema.ts";
import { Button } from "#app/ui/button.tsx";
import { Card } from "#app/ui/card.tsx";
import { ClientId } from "#app/ui/client-id.tsx";
import { EditGuard } from "#app/ui/edit-guard.tsx";
import { Toast } from "#app/ui/toast.tsx";
import { useZodForm } from "#app/ui/use-zod-form.ts";

export const PREFERENCES_FORM = "preferences";

export function PreferencesCard({
  preferences,
  isVerified,
}: {
  preferences: Preferences;
  isVerified: boolean;
}): ReactElement {
  const { form, fields, isPending, error } = useZodForm(preferencesSchema, {
    id: PREFERENCES_FORM,
    intent: "notifications",
    defaultValue: preferences,
  });
  return (
    <Card title="Notifications">
      <Form method="post" replace preventScrollReset {...getFormProps(form)}>
        <input type="hidden" name="intent" value="notifications" />
        <EditGuard parts={PREFERENCE_LABELS} saved={preferences} />
        <ClientId />
        <div className="divide-y rounded-xl border bg-page">
          {Object.entries(PREFERENCE_LABELS).map(([name, label]) => (
            <label
              key={name}
              className="flex min-h-14 cursor-pointer items-center justify-between gap-4 px-4 py-2"
            >
              {label}
              <input
                {...getInputProps(fields[name as keyof Preferences], { type: "checkbox" })}
                className="size-5 shrink-0 accent-link"
              />
            </label>
          ))}
        </div>
        {!isVerified && (
          <p className="mt-2 text-sm text-muted">
            Email goes only to a verified address. Verify yours under My Account.
          </p>
        )}
        <Button busy={isPending && "Saving..."} className="mt-5">
          Save Changes
        </Button>
        {error && <Toast isError message={error} />}
      </Form>
    </Card>
  );
}
