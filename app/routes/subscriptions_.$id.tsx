import { randomUUID } from "node:crypto";
import type { ActionFunctionArgs, LoaderFunctionArgs } from "@remix-run/node";
import { Link, useLoaderData } from "@remix-run/react";
import { requireViewer } from "#app/features/auth/viewer.server.ts";
import { goToStripe, tellStripe } from "#app/features/billing/action.server.ts";
import { NO_MEMBERSHIP, planPath, type Membership } from "#app/features/billing/billing.ts";
import { HistoryLink, MembershipCard } from "#app/features/billing/components/membership-card.tsx";
import { PlanButton } from "#app/features/billing/components/plan-button.tsx";
import { StripeForm } from "#app/features/billing/components/stripe-form.tsx";
import { TierCards } from "#app/features/billing/components/tier-card.tsx";
import { TierChange } from "#app/features/billing/components/tier-change.tsx";
import { findMembership, shareEmail } from "#app/features/billing/memberships.server.ts";
import { cancelPlan, changePlan, resumePlan } from "#app/features/billing/plan.server.ts";
import { openPortal } from "#app/features/billing/portal.server.ts";
import { tierChangeSchema } from "#app/features/billing/schema.ts";
import { listTiersOnSale } from "#app/features/billing/tiers.server.ts";
import { joinPath } from "#app/features/profiles/paths.ts";
import { noFields, toggleSchema } from "#app/lib/fields.ts";
import { keepFormOnFailure } from "#app/platform/form-failures.ts";
import { readForm, stayOnPage, submitForm } from "#app/platform/forms.server.ts";
import { orNotFound } from "#app/platform/responses.server.ts";
import { ErrorPage } from "#app/shell/error-page.tsx";
import { titled, useSite } from "#app/shell/site.ts";
import { Toggle } from "#app/ui/button-form.tsx";
import { buttonClass } from "#app/ui/button.tsx";
import { Card } from "#app/ui/card.tsx";
import { Page } from "#app/ui/page.tsx";
import { Section } from "#app/ui/section.tsx";
import { Toast } from "#app/ui/toast.tsx";
import { usePageRefusal } from "#app/ui/use-small-form.ts";

export { unlessFormRejected as shouldRevalidate } from "#app/platform/form-failures.ts";

export const meta = titled("Manage Plan");

export async function loader(args: LoaderFunctionArgs) {
  const { db } = await requireViewer(args);
  const membership = orNotFound(await findMembership(db, args.params.id), NO_MEMBERSHIP);
  const tiers = membership.creator ? await listTiersOnSale(db, membership.creator.id) : [];
  return { membership, tiers, attempt: randomUUID() };
}

export async function action(args: ActionFunctionArgs) {
  const { viewer, db } = await requireViewer(args);
  const membership = orNotFound(await findMembership(db, args.params.id), NO_MEMBERSHIP);
  const form = await readForm(args.request);

  switch (form.get("intent")) {
    case "cancel":
      return tellStripe(args, form, noFields, () => cancelPlan(db, membership));
    case "resume":
      return tellStripe(args, form, noFields, () => resumePlan(db, membership));
    case "portal":
      return goToStripe(args, form, noFields, () => openPortal(viewer.id, planPath(membership.id)));
    case "share-email":
      return submitForm(form, toggleSchema, {
        perform: ({ turn }) => shareEmail(db, membership, turn),
        respond: () => stayOnPage(args.request),
      });
    default:
      return tellStripe(args, form, tierChangeSchema, (change) =>
        changePlan(db, membership, change),
      );
  }
}

export const clientAction = keepFormOnFailure("Failed to change your plan");

function PlanButtons({ membership, canJoin }: { membership: Membership; canJoin: boolean }) {
  const { isLive, isGift, status, creator } = membership;
  if (!isLive || isGift) {
    return (
      creator &&
      canJoin && (
        <Link to={joinPath(creator)} className={buttonClass()}>
          {isGift ? "Join" : "Join Again"}
        </Link>
      )
    );
  }

  const isRenewing = status === "active" || status === "overdue";
  return (
    <>
      <PlanButton
        fields={{ intent: isRenewing ? "cancel" : "resume" }}
        look={isRenewing ? "secondary" : "primary"}
      >
        {isRenewing ? "Cancel Membership" : "Resume Membership"}
      </PlanButton>
      <StripeForm intent="portal">
        <button className={buttonClass(status === "overdue" ? "primary" : "secondary")}>
          Update Card
        </button>
      </StripeForm>
    </>
  );
}

export default function ManagePlan() {
  const { membership, tiers, attempt } = useLoaderData<typeof loader>();
  const { currency } = useSite();
  const { creator, status, nextTier, sharesEmail } = membership;
  const { error, refused } = usePageRefusal();
  const hasChoice = status === "active" && tiers.some(({ id }) => id !== nextTier?.id);

  return (
    <Page title="Manage Plan">
      <div className="grid max-w-3xl grid-cols-1 gap-7">
        {error && refused?.intent !== "portal" && <Toast isError message={error} />}
        <MembershipCard membership={membership}>
          {currency && <PlanButtons membership={membership} canJoin={tiers.length > 0} />}
          <HistoryLink membership={membership} />
        </MembershipCard>
        {currency && hasChoice && (
          <Section title="Change tier">
            <TierCards tiers={tiers} currency={currency}>
              {(tier) => <TierChange membership={membership} tier={tier} attempt={attempt} />}
            </TierCards>
          </Section>
        )}
        {creator && (
          <Card
            title="Your email address"
            description={`${creator.fullName} ${sharesEmail ? "can" : "cannot"} see it in their list of members.`}
          >
            <Toggle
              fields={{ intent: "share-email" }}
              isOn={sharesEmail}
              button={(isOn) => ({
                className: buttonClass("secondary"),
                children: isOn ? "Stop Sharing It" : "Share It",
              })}
            />
          </Card>
        )}
      </div>
    </Page>
  );
}

export function ErrorBoundary() {
  return <ErrorPage failure="Failed to load your plan" />;
}
