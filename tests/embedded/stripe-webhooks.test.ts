import { once } from "node:events";
import { mkdtempDisposableSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { createStripe, WEBHOOK_PATH } from "#app/platform/stripe.server.ts";
import { startChild } from "#cli/stack/child.ts";
import { standIn } from "#cli/stack/parts.ts";
import { planStack } from "#cli/stack/plan.ts";
import { reservePorts } from "#embedded/ports.ts";
import { newSecrets } from "#embedded/secrets.ts";

test("events are signed, held if asked, and sent again after a failure and a crash", async () => {
  using folder = mkdtempDisposableSync(join(tmpdir(), "marquee-stripe-"));
  using ports = await reservePorts();
  const { config, settings } = planStack(
    { PORT: String(ports.port), DATA_DIR: folder.path },
    newSecrets(),
  );
  const { STRIPE_API_URL, STRIPE_SECRET_KEY, STRIPE_WEBHOOK_SECRET } = settings;
  const stripe = createStripe(STRIPE_SECRET_KEY, STRIPE_API_URL);

  async function start() {
    const part = standIn("stripe", config);
    const child = startChild(part, console.log);
    await expect.poll(part.isReady).toBe(true);
    return { ...child, [Symbol.asyncDispose]: child.stop };
  }

  const accepted: string[] = [];
  let refusedType = "invoice.paid";
  await using site = createServer(async (request, response) => {
    const { type, data } = stripe.webhooks.constructEvent(
      await text(request),
      request.headers["stripe-signature"],
      STRIPE_WEBHOOK_SECRET,
    );
    if (type !== refusedType) accepted.push(`${request.url} ${type} ${data.object.customer}`);
    response.writeHead(type === refusedType ? 500 : 200).end();
  }).listen(ports.port, "127.0.0.1");
  await once(site, "listening");

  await using first = await start();
  const { id: product } = await stripe.products.create({ name: "Gold" });
  const [held, heard] = [await stripe.customers.create(), await stripe.customers.create()];
  await stripe.rawRequest("POST", `/test/customers/${held.id}/hold`);
  for (const { id: customer } of [held, heard]) {
    const recurring = { interval: "month" as const };
    await stripe.subscriptions.create({
      customer,
      items: [{ price_data: { currency: "usd", product, unit_amount: 500, recurring } }],
      trial_period_days: 30,
      trial_settings: { end_behavior: { missing_payment_method: "cancel" } },
    });
  }
  const created = `${WEBHOOK_PATH} customer.subscription.created ${heard.id}`;
  await expect.poll(() => accepted).toEqual([created]);

  process.kill(first.pid, "SIGKILL");
  await first.ended;
  refusedType = "";
  await using second = await start();

  // As a set, since the crash may have come before the first acceptance was noted.
  const paid = `${WEBHOOK_PATH} invoice.paid ${heard.id}`;
  await expect.poll(() => new Set(accepted)).toEqual(new Set([created, paid]));
  await second.stop();
});
