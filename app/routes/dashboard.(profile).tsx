import { getFormProps } from "@conform-to/react";
import type { ActionFunctionArgs, LoaderFunctionArgs } from "@remix-run/node";
import { Form, useLoaderData } from "@remix-run/react";
import { requestVerification } from "#app/features/auth/email-links.server.ts";
import { requireSession, requireViewer } from "#app/features/auth/viewer.server.ts";
import { removeAvatar } from "#app/features/profiles/avatars.server.ts";
import { ProfileForm } from "#app/features/profiles/components/profile-form.tsx";
import { profileFormSchema } from "#app/features/profiles/schema.ts";
import { updateProfile } from "#app/features/profiles/update-profile.server.ts";
import { MAX_PICTURE_BYTES, noFields } from "#app/lib/fields.ts";
import { keepFormOnFailure } from "#app/platform/form-failures.ts";
import { readForm, submitForm } from "#app/platform/forms.server.ts";
import { redirectWithToast } from "#app/platform/toast.server.ts";
import { titled } from "#app/shell/site.ts";
import { PostButton } from "#app/ui/button-form.tsx";
import { Button } from "#app/ui/button.tsx";
import { Card } from "#app/ui/card.tsx";
import { Toast } from "#app/ui/toast.tsx";
import { useZodForm } from "#app/ui/use-zod-form.ts";

export { unlessFormRejected as shouldRevalidate } from "#app/platform/form-failures.ts";

const PATH = "/dashboard/profile";

export const meta = titled("Profile");

export async function loader(args: LoaderFunctionArgs) {
  return { account: (await requireViewer(args)).viewer };
}

export async function action(args: ActionFunctionArgs) {
  const { viewer, db } = await requireViewer(args);
  const form = await readForm(args.request, MAX_PICTURE_BYTES);

  if (form.get("intent") === "verify") {
    return submitForm(form, noFields, {
      perform: async () =>
        requestVerification(await requireSession(args), args.context.clientAddress),
      respond: () => redirectWithToast(PATH, "A new link is on its way"),
    });
  }
  if (form.get("intent") === "remove-picture") {
    return submitForm(form, noFields, {
      perform: () => removeAvatar(viewer.id),
      respond: () => redirectWithToast(PATH, "Your picture is removed"),
    });
  }
  return submitForm(form, profileFormSchema, {
    // Conform reads an emptied field as a missing one.
    perform: ({ description = "", ...changes }) =>
      updateProfile(db, viewer.id, { ...changes, description }),
    respond: () => redirectWithToast(PATH, "Profile updated successfully"),
  });
}

export const clientAction = keepFormOnFailure("Failed to update profile");

function VerifyEmail({ email }: { email: string }) {
  const { form, isPending, error } = useZodForm(noFields, { intent: "verify" });
  return (
    <Card
      title="Verify your email"
      description={`Open the link that we sent to ${email}. If that address is mistyped, change it above.`}
    >
      <Form method="post" action={PATH} preventScrollReset {...getFormProps(form)}>
        <Button name="intent" value="verify" look="secondary" busy={isPending && "Sending..."}>
          Send It Again
        </Button>
        {error && <Toast isError message={error} />}
      </Form>
    </Card>
  );
}

export default function MyAccount() {
  const { account } = useLoaderData<typeof loader>();
  return (
    <div className="grid max-w-3xl grid-cols-1 gap-5">
      <Card
        heading="h1"
        title="My Account"
        action={
          account.avatarUrl && (
            <PostButton fields={{ intent: "remove-picture" }} look="quiet" busy="Removing...">
              Remove Picture
            </PostButton>
          )
        }
      >
        <ProfileForm account={account} />
      </Card>
      {account.email && !account.emailVerified && <VerifyEmail email={account.email} />}
    </div>
  );
}
