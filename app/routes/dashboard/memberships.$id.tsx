import { getFormProps } from "@conform-to/react";
import type { ActionFunctionArgs, LoaderFunctionArgs } from "@remix-run/node";
import { Form, useLoaderData } from "@remix-run/react";
import { requireViewer } from "#app/features/auth/viewer.server.ts";
import { SHOP_PATH } from "#app/features/billing/billing.ts";
import { ClosingFields } from "#app/features/billing/components/closing-fields.tsx";
import { TierFields } from "#app/features/billing/components/tier-form.tsx";
import {
  TIER_PARTS,
  closingSchema,
  tierSchema,
  tierValuesOf,
} from "#app/features/billing/schema.ts";
import { NO_TIER, closeTier, editTier, findShop } from "#app/features/billing/tiers.server.ts";
import { askedIn, submitEdit } from "#app/platform/edits.server.ts";
import { keepFormOnFailure } from "#app/platform/form-failures.ts";
import { byIntent, readForm, submitForm } from "#app/platform/forms.server.ts";
import { orNotFound } from "#app/platform/responses.server.ts";
import { settings } from "#app/platform/settings.server.ts";
import { redirectWithToast } from "#app/platform/toast.server.ts";
import { LoadFailure } from "#app/shell/dashboard-failure.tsx";
import { titled } from "#app/shell/site.ts";
import { Button } from "#app/ui/button.tsx";
import { Card } from "#app/ui/card.tsx";
import { EditGuard } from "#app/ui/edit-guard.tsx";
import { Toast } from "#app/ui/toast.tsx";
import { useZodForm } from "#app/ui/use-zod-form.ts";

export { unlessFormRejected as shouldRevalidate } from "#app/platform/form-failures.ts";

const screenSchema = tierSchema.extend(closingSchema.shape);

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
  const { intent = "tier" } = askedIn(form);
  // Whichever button was pressed, a refusal belongs to the screen's one form.
  form.set("intent", "tier");

  return byIntent(intent, {
    tier: async () => {
      const saved = (await findShop(db)).tiers.find(({ id }) => id === args.params.id);
      return submitEdit(form, tierSchema, {
        parts: TIER_PARTS,
        saved: saved ? tierValuesOf(saved, settings().STRIPE_CURRENCY) : null,
        perform: (tier) => editTier(db, args.params.id, tier),
        respond: () => redirectWithToast(SHOP_PATH, "Tier updated"),
      });
    },
    archive: () =>
      submitForm(form, closingSchema, {
        perform: (choices) => closeTier(db, args.params.id, choices),
        respond: () =>
          redirectWithToast(
            SHOP_PATH,
            form.get("members") === "end"
              ? "Tier ended. Its members are being refunded."
              : "Tier archived",
          ),
      }),
  });
}

export const clientAction = keepFormOnFailure("Failed to save the tier");

/** The whole screen is one form, so that a refusal of either button keeps all that is on it. */
function TierScreen() {
  const { tier, onSale, currency, fees } = useLoaderData<typeof loader>();
  const saved = tierValuesOf(tier, currency);
  const { form, fields, isPending, error } = useZodForm(screenSchema, {
    intent: "tier",
    defaultValue: {
      ...saved,
      members: "keep",
      videosGo: tier.awaitsSuccessor ? "next" : tier.isArchived ? "stay" : undefined,
    },
  });
  const closing = <ClosingFields tier={tier} onSale={onSale} fields={fields} />;

  return (
    <Form method="post" className="grid max-w-3xl grid-cols-1 gap-5" {...getFormProps(form)}>
      <input type="hidden" name="intent" value="tier" />
      {tier.isArchived ? (
        <Card heading="h1" title={tier.name} description="It is archived, so nobody can join it.">
          {closing}
        </Card>
      ) : (
        <>
          <Card heading="h1" title="Edit Tier">
            <div className="grid grid-cols-1 gap-5">
              <EditGuard parts={TIER_PARTS} saved={saved} />
              <TierFields
                fields={fields}
                currency={currency}
                fees={fees}
                priceHint="A new price is for new members. Those you have keep theirs."
              />
              <Button busy={isPending && "Saving..."} className="justify-self-start">
                Save Changes
              </Button>
            </div>
          </Card>
          <Card
            title="Archive or end"
            description="Nobody else can join it. This cannot be undone."
          >
            {closing}
          </Card>
        </>
      )}
      {error && <Toast isError message={error} />}
    </Form>
  );
}

export default function EditTier() {
  return <TierScreen key={useLoaderData<typeof loader>().tier.id} />;
}

export function ErrorBoundary() {
  return <LoadFailure fallback="Failed to load the tier" />;
}
