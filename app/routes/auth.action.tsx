// Where Firebase's emails lead. Mail scanners open links, so a code is spent only by a POST.
import { getFormProps } from "@conform-to/react";
import type { ActionFunctionArgs, LoaderFunctionArgs } from "@remix-run/node";
import { Form, Link, useLoaderData } from "@remix-run/react";
import { AuthCard } from "#app/features/auth/components/auth-card.tsx";
import { NewPasswordField } from "#app/features/auth/components/new-password-field.tsx";
import { confirmEmail } from "#app/features/auth/email-links.server.ts";
import { emailLinkSchema, newPasswordSchema } from "#app/features/auth/schema.ts";
import { resetPassword } from "#app/features/auth/sign-in.server.ts";
import { noFields } from "#app/lib/fields.ts";
import { keepFormOnFailure } from "#app/platform/form-failures.ts";
import { readForm, submitForm } from "#app/platform/forms.server.ts";
import { errorResponse } from "#app/platform/responses.server.ts";
import { redirectWithToast } from "#app/platform/toast.server.ts";
import { ErrorPage } from "#app/shell/error-page.tsx";
import { titled } from "#app/shell/site.ts";
import { FormError } from "#app/ui/alert.tsx";
import { Button } from "#app/ui/button.tsx";
import { useZodForm } from "#app/ui/use-zod-form.ts";

export { unlessFormRejected as shouldRevalidate } from "#app/platform/form-failures.ts";

const CONFIRMATIONS = {
  verifyEmail: {
    title: "Verify your email",
    intro: "Confirm that this address is yours.",
    button: "Verify Email",
    toast: "Your email is verified",
  },
  recoverEmail: {
    title: "Restore your email",
    intro: "Your account's address was changed. This changes it back.",
    button: "Restore Email",
    toast: "Your email is restored. If you did not change it, reset your password too.",
  },
};

export const meta = titled("Your account");

function linkIn(request: Request) {
  const link = emailLinkSchema.safeParse(Object.fromEntries(new URL(request.url).searchParams));
  if (!link.success)
    throw errorResponse(400, "Part of it is missing. Copy the whole link from the email.");
  return link.data;
}

export function loader({ request }: LoaderFunctionArgs) {
  return { mode: linkIn(request).mode };
}

export async function action({ request }: ActionFunctionArgs) {
  const { mode, oobCode } = linkIn(request);
  const form = await readForm(request);

  if (mode === "resetPassword") {
    return submitForm(form, newPasswordSchema, {
      perform: ({ password }) => resetPassword(oobCode, password),
      respond: (cookie) => redirectWithToast("/dashboard", "Your password is changed", cookie),
    });
  }
  return submitForm(form, noFields, {
    perform: () => confirmEmail(oobCode),
    respond: () => redirectWithToast("/dashboard", CONFIRMATIONS[mode].toast),
  });
}

export const clientAction = keepFormOnFailure("Failed to use the link");

function NewPassword() {
  const { form, fields, isPending, error } = useZodForm(newPasswordSchema);
  const footer = (
    <Link to="/auth/forgot-password" className="link">
      Ask for a new link
    </Link>
  );
  return (
    <AuthCard
      title="Choose a new password"
      intro="This signs you out everywhere else."
      footer={footer}
    >
      <Form method="post" replace className="grid gap-5" {...getFormProps(form)}>
        <FormError error={error} />
        <NewPasswordField field={fields.password} />
        <Button busy={isPending && "Saving..."}>Change Password</Button>
      </Form>
    </AuthCard>
  );
}

function Confirmation({ title, intro, button }: typeof CONFIRMATIONS.verifyEmail) {
  const { form, isPending, error } = useZodForm(noFields);
  return (
    <AuthCard title={title} intro={intro}>
      <Form method="post" replace className="grid gap-5" {...getFormProps(form)}>
        <FormError error={error} />
        <Button busy={isPending && "Confirming..."}>{button}</Button>
      </Form>
    </AuthCard>
  );
}

export default function EmailLink() {
  const { mode } = useLoaderData<typeof loader>();
  return mode === "resetPassword" ? <NewPassword /> : <Confirmation {...CONFIRMATIONS[mode]} />;
}

export function ErrorBoundary() {
  return <ErrorPage failure="This link does not work" />;
}
