import { getFormProps } from "@conform-to/react";
import { json, type ActionFunctionArgs, type LoaderFunctionArgs } from "@remix-run/node";
import { Form, useActionData, useLoaderData } from "@remix-run/react";
import { InvitationList } from "#app/features/auth/components/invitation-list.tsx";
import { invite, listInvitations, uninvite } from "#app/features/auth/invitations.server.ts";
import { inviteSchema, uninviteSchema } from "#app/features/auth/schema.ts";
import { requireModerator } from "#app/features/moderation/moderator.server.ts";
import { keepFormOnFailure } from "#app/platform/form-failures.ts";
import { byIntent, readForm, submitForm } from "#app/platform/forms.server.ts";
import { settings } from "#app/platform/settings.server.ts";
import { redirectWithToast } from "#app/platform/toast.server.ts";
import { titled } from "#app/shell/site.ts";
import { FormError } from "#app/ui/alert.tsx";
import { Button } from "#app/ui/button.tsx";
import { Card } from "#app/ui/card.tsx";
import { ClientId } from "#app/ui/client-id.tsx";
import { TextField, labelClass } from "#app/ui/fields.tsx";
import { useZodForm } from "#app/ui/use-zod-form.ts";

export { unlessFormRejected as shouldRevalidate } from "#app/platform/form-failures.ts";

const WHAT_A_LINK_DOES = {
  open: "Sign-up is open, so nobody needs an invitation at present.",
  invite: "Sign-up is by invitation. A link admits one person, within 7 days.",
  closed: "Sign-up is closed, so only the operator's invitations work at present.",
};

export const meta = titled("Invitations");

export async function loader(args: LoaderFunctionArgs) {
  const { db } = await requireModerator(args);
  return { invitations: await listInvitations(db), signUp: settings().SIGN_UP };
}

export async function action(args: ActionFunctionArgs) {
  const { db } = await requireModerator(args);
  const form = await readForm(args.request);

  return byIntent(form.get("intent") ?? "invite", {
    invite: () =>
      submitForm(form, inviteSchema, {
        once: args.request,
        perform: ({ note }) => invite(db, note),
        // No redirect: the link cannot be looked up later, so only this answer can show it.
        respond: (link) => json({ link }),
      }),
    revoke: () =>
      submitForm(form, uninviteSchema, {
        once: args.request,
        perform: ({ id }) => uninvite(db, id),
        respond: () => redirectWithToast("/moderation/invitations", "Invitation revoked"),
      }),
  });
}

export const clientAction = keepFormOnFailure("Failed to change the invitations");

export default function Invitations() {
  const { invitations, signUp } = useLoaderData<typeof loader>();
  const answer = useActionData<typeof action>();
  const { form, fields, isPending, error } = useZodForm(inviteSchema, { clearsOnSuccess: true });

  return (
    <>
      <Card title="Invite someone" description={WHAT_A_LINK_DOES[signUp]}>
        <Form method="post" replace className="grid gap-5" {...getFormProps(form)}>
          <FormError error={error} />
          <TextField
            field={fields.note}
            label="Note"
            hint="Whom it is for. Only moderators see this."
            autoComplete="off"
          />
          <Button busy={isPending && "Making..."} className="sm:justify-self-start">
            Make Invitation
          </Button>
          <ClientId />
        </Form>
        <div role="status">
          {answer && "link" in answer && (
            <div className="mt-6 border-t pt-5">
              <p className={labelClass}>Copy this link now. It is not shown again.</p>
              <p className="rounded-xl border bg-page p-4 font-mono text-sm break-all select-all">
                {answer.link}
              </p>
            </div>
          )}
        </div>
      </Card>
      <Card title="Waiting to be used">
        <InvitationList invitations={invitations} />
      </Card>
    </>
  );
}
