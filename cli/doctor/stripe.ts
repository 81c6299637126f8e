import { isLoopback } from "#app/lib/addresses.ts";
import type { Settings } from "#app/platform/settings.server.ts";
import { stripe, STRIPE_EVENTS, WEBHOOK_PATH } from "#app/platform/stripe.server.ts";
import type { Check } from "./check.ts";

const whenOff = ({ STRIPE_SECRET_KEY }: Settings): string | false =>
  !STRIPE_SECRET_KEY && "With no STRIPE_SECRET_KEY, payments are off.";

export const stripeKey: Check = {
  name: "Stripe",
  skip: whenOff,
  async run({ STRIPE_SECRET_KEY = "", STRIPE_API_URL }) {
    const { id, charges_enabled } = await stripe().accounts.retrieveCurrent();
    // Test payments work before an account is activated.
    if (/^[sr]k_test_/.test(STRIPE_SECRET_KEY)) {
      return `${STRIPE_API_URL ? "The stand-in" : id} takes test payments. No money moves.`;
    }
    if (!charges_enabled) throw new Error(`${id} cannot take charges yet.`);
    return `${id} takes live payments.`;
  },
  remedy:
    "Copy STRIPE_SECRET_KEY from the API keys in Stripe's Dashboard, and finish activating the account there.",
};

export const connect: Check = {
  name: "Stripe Connect",
  needs: [stripeKey],
  skip: whenOff,
  async run() {
    await stripe().v2.core.accounts.list({ limit: 1 });
    return "The key can list connected accounts. None was made.";
  },
  remedy:
    "Set up Connect in Stripe's Dashboard, as a marketplace, with Accounts v2. A restricted key needs its Connect permissions.",
};

export const webhook: Check = {
  name: "Stripe webhook",
  needs: [stripeKey],
  skip: (settings) =>
    whenOff(settings) ||
    (!settings.STRIPE_API_URL &&
      isLoopback(new URL(settings.SITE_URL).hostname) &&
      "Stripe cannot reach a site on loopback. Forward its events with `stripe listen`."),
  async run({ SITE_URL }) {
    const url = SITE_URL + WEBHOOK_PATH;
    const all = await Array.fromAsync(stripe().webhookEndpoints.list({ limit: 100 }));
    const ours = all.filter((endpoint) => endpoint.url === url);
    if (ours.length === 0) throw new Error(`No endpoint has the address ${url}.`);

    const enabled = ours.filter(({ status }) => status === "enabled");
    if (enabled.length === 0) throw new Error(`The endpoint for ${url} is disabled.`);

    const sent = enabled.flatMap(({ enabled_events }) => enabled_events);
    const missing = STRIPE_EVENTS.filter((type) => !sent.includes(type) && !sent.includes("*"));
    if (missing.length > 0) throw new Error(`The endpoint is not sent ${missing.join(", ")}.`);
    return `${url} is sent every event that the site needs.`;
  },
  remedy: `In Stripe's Dashboard, enable a webhook endpoint at SITE_URL${WEBHOOK_PATH} for these events of your own account, and copy its signing secret to STRIPE_WEBHOOK_SECRET: ${STRIPE_EVENTS.join(", ")}.`,
};

export const tax: Check = {
  name: "Stripe Tax",
  needs: [stripeKey],
  skip: (settings) =>
    whenOff(settings) || (settings.STRIPE_TAX === "off" && "With STRIPE_TAX=off, no tax is added."),
  async run() {
    const { status } = await stripe().tax.settings.retrieve();
    if (status !== "active") throw new Error(`Its settings are ${status}.`);
    return "It has what it needs to work out tax.";
  },
  remedy: "Complete the Tax settings in Stripe's Dashboard, or set STRIPE_TAX=off.",
};
