import { getFormProps } from "@conform-to/react";
import type { ActionFunctionArgs, LoaderFunctionArgs } from "@remix-run/node";
import { Form, Link, useFormAction, useLoaderData } from "@remix-run/react";
import { requestEmailChange } from "#app/features/auth/change-email.server.ts";
import { GoogleForm } from "#app/features/auth/components/google-form.tsx";
import {
  EMAIL_CHANGE_FAILURE,
  changeEmailSchema,
  changeEmailWithGoogleSchema,
} from "#app/features/auth/schema.ts";
import { requireSession } from "#app/features/auth/viewer.server.ts";
import { keepFormOnFailure } from "#app/platform/form-failures.ts";
import { byIntent, readForm, submitForm } from "#app/platform/forms.server.ts";
import { publicConfig } from "#app/platform/public-config.server.ts";
import { redirectWithToast } from "#app/platform/toast.server.ts";
import { titled } from "#app/shell/site.ts";
import { FormError } from "#app/ui/alert.tsx";
import { Button, buttonClass } from "#app/ui/button.tsx";
import { Card } from "#app/ui/card.tsx";
import { ClientId } from "#app/ui/client-id.tsx";
import { TextField } from "#app/ui/fields.tsx";
import { usePageRefusal } from "#app/ui/use-small-form.ts";
import { useZodForm } from "#app/ui/use-zod-form.ts";

export { unlessFormRejected as shouldRevalidate } from "#app/platform/form-failures.ts";

export const meta = titled("Change your email");

export async function loader(args: LoaderFunctionArgs) {
  const { email } = (await requireSession(args)).account;
  return { email, firebase: publicConfig().firebase };
}

export async function action(args: ActionFunctionArgs) {
  const { account } = await requireSession(args);
  const form = await readForm(args.request);
  const schema = byIntent(form.get("intent") ?? "password", {
    password: () => changeEmailSchema,
    google: () => changeEmailWithGoogleSchema,
  });
  return submitForm(form, schema, {
    once: args.request,
    perform: (change) => requestEmailChange(account, change, args.context.clientAddress),
    respond: (email) =>
      redirectWithToast("/dashboard/profile", `To finish, open the link that we sent to ${email}`),
  });
}

export const clientAction = keepFormOnFailure(EMAIL_CHANGE_FAILURE);

export default function ChangeEmail() {
  const { email, firebase } = useLoaderData<typeof loader>();
  const { form, fields, isPending, error } = useZodForm(changeEmailSchema);
  const isGoogleWithoutScript = usePageRefusal().refused?.intent === "google";

  return (
    <div className="max-w-3xl">
      <Card
        heading="h1"
        title="Change your email"
        description={`We send a link to the new address. Using it makes the change, signs you out everywhere, and sends a notice to ${email ?? "your old address"}.`}
      >
        <Form method="post" preventScrollReset className="grid gap-5" {...getFormProps(form)}>
          <FormError error={error} />
          <TextField
            field={fields.email}
            label="New email"
            type="email"
            autoComplete="off"
            required
          />
          <TextField
            field={fields.password}
            label="Password"
            type="password"
            autoComplete="current-password"
            required
          />
          <div className="flex flex-wrap gap-3">
            <Button busy={isPending && "Sending..."}>Send Link</Button>
            <Link to="/dashboard/profile" className={buttonClass("secondary")}>
              Cancel
            </Link>
          </div>
          <ClientId />
        </Form>
        <div className="mt-6 grid gap-3 border-t pt-5 sm:justify-items-start">
          <p className="text-sm text-muted">
            No password? Fill in the new address, and sign in with Google again.
          </p>
          <GoogleForm
            config={firebase}
            action={useFormAction()}
            fields={{ intent: "google", email: fields.email.value ?? "" }}
            failure={EMAIL_CHANGE_FAILURE}
          >
            Confirm with Google
          </GoogleForm>
          {isGoogleWithoutScript && (
            <FormError error="Google's pop-up needs JavaScript. Use your password instead." />
          )}
        </div>
      </Card>
    </div>
  );
}
