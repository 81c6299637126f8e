import type { ActionFunctionArgs, LoaderFunctionArgs } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import { requestVerification } from "#app/features/auth/email-links.server.ts";
import { requireSession, requireViewer, rereadViewer } from "#app/features/auth/viewer.server.ts";
import { removeAvatar } from "#app/features/profiles/avatars.server.ts";
import { PROFILE_FORM, ProfileForm } from "#app/features/profiles/components/profile-form.tsx";
import { PROFILE_PARTS, profileFormSchema } from "#app/features/profiles/schema.ts";
import { updateProfile } from "#app/features/profiles/update-profile.server.ts";
import { MAX_AVATAR_BYTES, noFields } from "#app/lib/fields.ts";
import { saying, type Step } from "#app/lib/steps.ts";
import { askedIn, submitEdit, submitSideStep } from "#app/platform/edits.server.ts";
import { keepFormOnFailure } from "#app/platform/form-failures.ts";
import { byIntent, readForm } from "#app/platform/forms.server.ts";
import { redirectWithToast } from "#app/platform/toast.server.ts";
import { titled } from "#app/shell/site.ts";
import { Card } from "#app/ui/card.tsx";
import { SaveOnEnter, SideButton } from "#app/ui/side-button.tsx";

export { unlessFormRejected as shouldRevalidate } from "#app/platform/form-failures.ts";

const PATH = "/dashboard/profile";

export const meta = titled("Profile");

export async function loader(args: LoaderFunctionArgs) {
  return { account: (await requireViewer(args)).viewer };
}

export async function action(args: ActionFunctionArgs) {
  const { viewer, db } = await requireViewer(args);
  const form = await readForm(args.request, MAX_AVATAR_BYTES);

  const { intent = "save" } = askedIn(form);
  const beside = (perform: Step) =>
    submitSideStep(form, noFields, {
      parts: PROFILE_PARTS,
      path: PATH,
      once: args.request,
      perform,
    });
  // Whichever button was pressed, a refusal belongs to the page's one form.
  form.delete("intent");

  return byIntent(intent, {
    save: () =>
      submitEdit(form, profileFormSchema, {
        parts: PROFILE_PARTS,
        saved: viewer,
        // Conform reads an emptied field as a missing one.
        perform: ({ description = "", ...changes }) =>
          updateProfile(db, viewer.id, { ...changes, description }),
        respond: () => redirectWithToast(PATH, "Profile updated successfully"),
      }),
    verify: async () => {
      const session = await requireSession(args);
      const { clientAddress } = args.context;
      return beside(
        saying("A new link is on its way", () => requestVerification(session, clientAddress)),
      );
    },
    "remove-picture": () => {
      rereadViewer(args);
      return beside(saying("Your picture is removed", () => removeAvatar(viewer.id)));
    },
  });
}

export const clientAction = keepFormOnFailure("Failed to update profile");

function VerifyEmail({ email }: { email: string }) {
  return (
    <Card
      title="Verify your email"
      description={`Open the link that we sent to ${email}. If that address is mistyped, change it above.`}
    >
      <SideButton
        form={PROFILE_FORM}
        fields={{ intent: "verify" }}
        look="secondary"
        busy="Sending..."
      >
        Send It Again
      </SideButton>
    </Card>
  );
}

export default function MyAccount() {
  const { account } = useLoaderData<typeof loader>();
  return (
    <div className="grid max-w-3xl grid-cols-1 gap-5">
      <SaveOnEnter form={PROFILE_FORM} />
      <Card
        heading="h1"
        title="My Account"
        action={
          account.avatarUrl && (
            <SideButton
              form={PROFILE_FORM}
              fields={{ intent: "remove-picture" }}
              look="quiet"
              busy="Removing..."
            >
              Remove Picture
            </SideButton>
          )
        }
      >
        <ProfileForm account={account} />
      </Card>
      {account.email && !account.emailVerified && <VerifyEmail email={account.email} />}
    </div>
  );
}
