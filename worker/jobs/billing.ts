import type { Task } from "graphile-worker";
import { z } from "zod";
import { checkPayoutAccount } from "#app/features/billing/stripe/accounts.server.ts";
import { recordEventsSince } from "#app/features/billing/stripe/events.server.ts";
import { settleCustomer } from "#app/features/billing/stripe/sync.server.ts";
import { idOf, stripe } from "#app/platform/stripe.server.ts";
import { database } from "#worker/database.ts";

const subject = z.object({ customerId: z.string() }).or(z.object({ chargeId: z.string() }));

export const syncCustomer: Task = async (payload) => {
  const named = subject.parse(payload);
  const customer =
    "customerId" in named
      ? named.customerId
      : (await stripe().charges.retrieve(named.chargeId)).customer;
  if (customer) await settleCustomer(idOf(customer));
};

/** Refunds what fans have lost, and stops what must not renew. With no person, it looks at everyone. */
export const reviewPayments: Task = async (payload, { job, abortSignal }) => {
  const { profileId = null } = z.object({ profileId: z.guid().optional() }).parse(payload);
  // The job's own time, so that a fan loses no days while the worker is down.
  const reviewSome = () => database()`
    select from private.review_payments(${profileId}, ${job.created_at}) has_more where has_more`;
  while ((await reviewSome()).length > 0) abortSignal.throwIfAborted();
};

export const checkSeller: Task = async (payload) => {
  await checkPayoutAccount(z.object({ stripeId: z.string() }).parse(payload).stripeId);
};

/** Catches up on whatever no webhook brought. Stripe keeps events for 30 days. */
export const reconcileBilling: Task = async () => {
  const sql = database();
  const [{ now, since }] = await sql<[{ now: Date; since: Date }]>`
    select now(), greatest(max(began_at) - interval '1 hour', now() - interval '30 days') as since
    from private.reconciliations`;
  await recordEventsSince(since);

  await sql`
    select private.enqueue('check_seller', jsonb_build_object('stripeId', stripe_id), max_attempts => 3)
    from public.sellers`;
  await sql`insert into private.reconciliations values (${now}) on conflict do nothing`;
  await sql`delete from private.reconciliations where began_at < ${now}`;
  await sql`delete from private.stripe_events where received_at < now() - interval '35 days'`;
};
