import type { ActionFunctionArgs, LoaderFunctionArgs } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import { requireViewer } from "#app/features/auth/viewer.server.ts";
import { SHOP_PATH } from "#app/features/billing/billing.ts";
import { TierForm } from "#app/features/billing/components/tier-form.tsx";
import { tierSchema } from "#app/features/billing/schema.ts";
import { NO_TIER, archiveTier, editTier, findShop } from "#app/features/billing/tiers.server.ts";
import { noFields } from "#app/lib/fields.ts";
import { keepFormOnFailure } from "#app/platform/form-failures.ts";
import { readForm, submitForm } from "#app/platform/forms.server.ts";
import { orNotFound } from "#app/platform/responses.server.ts";
import { settings } from "#app/platform/settings.server.ts";
import { redirectWithToast } from "#app/platform/toast.server.ts";
import { LoadFailure } from "#app/shell/dashboard-failure.tsx";
import { titled } from "#app/shell/site.ts";
import { PostButton } from "#app/ui/button-form.tsx";
import { Card } from "#app/ui/card.tsx";

export { unlessFormRejected as shouldRevalidate } from "#app/platform/form-failures.ts";

export const meta = titled("Edit Tier");

export async function loader(args: LoaderFunctionArgs) {
  const { db } = await requireViewer(args);
  const { tiers } = await findShop(db);
  const tier = tiers.find(({ id, isArchived }) => id === args.params.id && !isArchived) ?? null;
  return { tier: orNotFound(tier, NO_TIER), currency: settings().STRIPE_CURRENCY };
}

export async function action(args: ActionFunctionArgs) {
  const { db } = await requireViewer(args);
  const form = await readForm(args.request);

  if (form.get("intent") === "archive") {
    return submitForm(form, noFields, {
      perform: () => archiveTier(db, args.params.id),
      respond: () => redirectWithToast(SHOP_PATH, "Tier archived"),
    });
  }
  return submitForm(form, tierSchema, {
    perform: (tier) => editTier(db, args.params.id, tier),
    respond: () => redirectWithToast(SHOP_PATH, "Tier updated"),
  });
}

export const clientAction = keepFormOnFailure("Failed to save the tier");

export default function EditTier() {
  const { tier, currency } = useLoaderData<typeof loader>();
  return (
    <div key={tier.id} className="grid max-w-3xl grid-cols-1 gap-5">
      <Card heading="h1" title="Edit Tier">
        <TierForm tier={tier} currency={currency} />
      </Card>
      <Card
        title="Archive"
        description="Nobody else can join it. Its members stay, and go on paying. This cannot be undone."
      >
        <PostButton fields={{ intent: "archive" }} look="danger" busy="Archiving...">
          Archive Tier
        </PostButton>
      </Card>
    </div>
  );
}

export function ErrorBoundary() {
  return <LoadFailure fallback="Failed to load the tier" />;
}
