import type { ActionFunctionArgs, LoaderFunctionArgs } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import { requireViewer } from "#app/features/auth/viewer.server.ts";
import { SHOP_PATH } from "#app/features/billing/billing.ts";
import { ClosingForm } from "#app/features/billing/components/closing-form.tsx";
import { TierForm } from "#app/features/billing/components/tier-form.tsx";
import {
  TIER_PARTS,
  closingSchema,
  tierSchema,
  tierValuesOf,
} from "#app/features/billing/schema.ts";
import { NO_TIER, closeTier, editTier, findShop } from "#app/features/billing/tiers.server.ts";
import { submitEdit } from "#app/platform/edits.server.ts";
import { keepFormOnFailure } from "#app/platform/form-failures.ts";
import { readForm, submitForm } from "#app/platform/forms.server.ts";
import { orNotFound } from "#app/platform/responses.server.ts";
import { settings } from "#app/platform/settings.server.ts";
import { redirectWithToast } from "#app/platform/toast.server.ts";
import { LoadFailure } from "#app/shell/dashboard-failure.tsx";
import { titled } from "#app/shell/site.ts";

import { Card } from "#app/ui/card.tsx";

export { unlessFormRejected as shouldRevalidate } from "#app/platform/form-failures.ts";

export const meta = titled("Edit Tier");

export async function loader(args: LoaderFunctionArgs) {
  const { db } = await requireViewer(args);
  const { tiers, fees } = await findShop(db);
  return {
    tier: orNotFound(tiers.find(({ id }) => id === args.params.id) ?? null, NO_TIER),
    onSale: tiers.filter(({ isArchived }) => !isArchived),
    currency: settings().STRIPE_CURRENCY,
    fees,
  };
}

export async function action(args: ActionFunctionArgs) {
  const { db } = await requireViewer(args);
  const form = await readForm(args.request);

  if (form.get("intent") === "archive") {
    return submitForm(form, closingSchema, {
      perform: (choices) => closeTier(db, args.params.id, choices),
      respond: () =>
        redirectWithToast(
          SHOP_PATH,
          form.get("members") === "end"
            ? "Tier ended. Its members are being refunded."
            : "Tier archived",
        ),
    });
  }
  const saved = (await findShop(db)).tiers.find(({ id }) => id === args.params.id);
  return submitEdit(form, tierSchema, {
    parts: TIER_PARTS,
    saved: saved ? tierValuesOf(saved, settings().STRIPE_CURRENCY) : null,
    perform: (tier) => editTier(db, args.params.id, tier),
    respond: () => redirectWithToast(SHOP_PATH, "Tier updated"),
  });
}

export const clientAction = keepFormOnFailure("Failed to save the tier");

export default function EditTier() {
  const { tier, onSale, currency, fees } = useLoaderData<typeof loader>();
  const closing = <ClosingForm tier={tier} onSale={onSale} />;

  return (
    <div key={tier.id} className="grid max-w-3xl grid-cols-1 gap-5">
      {tier.isArchived ? (
        <Card heading="h1" title={tier.name} description="It is archived, so nobody can join it.">
          {closing}
        </Card>
      ) : (
        <>
          <Card heading="h1" title="Edit Tier">
            <TierForm tier={tier} currency={currency} fees={fees} />
          </Card>
          <Card
            title="Archive or end"
            description="Nobody else can join it. This cannot be undone."
          >
            {closing}
          </Card>
        </>
      )}
    </div>
  );
}

export function ErrorBoundary() {
  return <LoadFailure fallback="Failed to load the tier" />;
}
