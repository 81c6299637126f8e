import type { ActionFunctionArgs, LoaderFunctionArgs } from "@remix-run/node";
import { Link, useLoaderData } from "@remix-run/react";
import { requireViewer } from "#app/features/auth/viewer.server.ts";
import { goToStripe, tellStripe } from "#app/features/billing/action.server.ts";
import {
  NO_MEMBERSHIP,
  canUpgrade,
  choicesOf,
  membershipPath,
  upgradeCost,
  type Membership,
} from "#app/features/billing/billing.ts";
import { CancelButton } from "#app/features/billing/components/cancel-button.tsx";
import { HistoryLink, MembershipCard } from "#app/features/billing/components/membership-card.tsx";
import { StripeForm } from "#app/features/billing/components/stripe-form.tsx";
import { TierCards } from "#app/features/billing/components/tier-card.tsx";
import { TierChange } from "#app/features/billing/components/tier-change.tsx";
import { findMembership, shareEmail } from "#app/features/billing/memberships.server.ts";
import {
  cancelMembership,
  resumeMembership,
  switchTier,
  upgradeTier,
} from "#app/features/billing/change-membership.server.ts";
import { openPortal } from "#app/features/billing/portal.server.ts";
import { cancelSchema, switchSchema, upgradeSchema } from "#app/features/billing/schema.ts";
import { listTiersOnSale } from "#app/features/billing/tiers.server.ts";
import { joinPath } from "#app/features/profiles/paths.ts";
import { noFields, toggleSchema } from "#app/lib/fields.ts";
import { keepFormOnFailure } from "#app/platform/form-failures.ts";
import { byIntent, readForm, stayOnPage, submitForm } from "#app/platform/forms.server.ts";
import { orNotFound } from "#app/platform/responses.server.ts";
import { ErrorPage } from "#app/shell/error-page.tsx";
import { titled, useSite } from "#app/shell/site.ts";
import { Toggle } from "#app/ui/button-form.tsx";
import { buttonClass } from "#app/ui/button.tsx";
import { Card } from "#app/ui/card.tsx";
import { PageButton } from "#app/ui/page-button.tsx";
import { Page } from "#app/ui/page.tsx";
import { Section } from "#app/ui/section.tsx";
import { Toast } from "#app/ui/toast.tsx";
import { usePageRefusal } from "#app/ui/use-small-form.ts";

export { unlessFormFailed as shouldRevalidate } from "#app/platform/form-failures.ts";

export const meta = titled("Manage Plan");

export async function loader(args: LoaderFunctionArgs) {
  const { db } = await requireViewer(args);
  const membership = orNotFound(await findMembership(db, args.params.id), NO_MEMBERSHIP);
  const onSale = membership.creator ? await listTiersOnSale(db, membership.creator.id) : [];
  const tiers = choicesOf(membership, onSale).map((tier) => ({
    ...tier,
    cost: upgradeCost(membership, tier),
  }));
  return { membership, tiers, canJoin: onSale.length > 0 };
}

export async function action(args: ActionFunctionArgs) {
  const { viewer, db } = await requireViewer(args);
  const membership = orNotFound(await findMembership(db, args.params.id), NO_MEMBERSHIP);
  const form = await readForm(args.request);

  return byIntent(form.get("intent"), {
    cancel: () =>
      tellStripe(args, form, cancelSchema, (choice) => cancelMembership(db, membership, choice)),
    resume: () => tellStripe(args, form, noFields, () => resumeMembership(db, membership)),
    portal: () =>
      goToStripe(args, form, noFields, () => openPortal(viewer.id, membershipPath(membership.id))),
    "share-email": () =>
      submitForm(form, toggleSchema, {
        perform: ({ turn }) => shareEmail(db, membership, turn),
        respond: () => stayOnPage(args.request),
      }),
    upgrade: () =>
      goToStripe(args, form, upgradeSchema, ({ tierId }) =>
        upgradeTier(db, viewer.id, membership, tierId),
      ),
    switch: () =>
      tellStripe(args, form, switchSchema, (change) => switchTier(db, membership, change)),
  });
}

export const clientAction = keepFormOnFailure("Failed to change your plan");

function MembershipButtons({ membership, canJoin }: { membership: Membership; canJoin: boolean }) {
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
      {isRenewing ? (
        <CancelButton membership={membership} />
      ) : (
        <PageButton fields={{ intent: "resume" }}>Resume Membership</PageButton>
      )}
      <StripeForm intent="portal" isQuiet>
        <button className={buttonClass(status === "overdue" ? "primary" : "secondary")}>
          Update Card
        </button>
      </StripeForm>
    </>
  );
}

export default function ManageMembership() {
  const { membership, tiers, canJoin } = useLoaderData<typeof loader>();
  const { currency } = useSite();
  const { creator, sharesEmail } = membership;
  const { error } = usePageRefusal();
  const hasChoice = canUpgrade(membership) && tiers.length > 1;

  return (
    <Page title="Manage Plan">
      <div className="grid max-w-3xl grid-cols-1 gap-7">
        {error && <Toast isError message={error} />}
        <MembershipCard membership={membership}>
          {currency && <MembershipButtons membership={membership} canJoin={canJoin} />}
          <HistoryLink membership={membership} />
        </MembershipCard>
        {currency && hasChoice && (
          <Section title="Change tier">
            <TierCards tiers={tiers} currency={currency}>
              {(tier) => <TierChange membership={membership} tier={tier} />}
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
