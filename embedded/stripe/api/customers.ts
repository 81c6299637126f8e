import type Stripe from "stripe";
import { z } from "zod";
import type { PortalConfiguration } from "../records.ts";
import { db, fresh, pageUrl } from "../state.ts";
import type { Served } from "../views.ts";
import { endpoint } from "./endpoint.ts";
import { address, flag, knownCustomer, metadata, pageOf, paging, text } from "./parameters.ts";

const CONFIGURATIONS = "/v1/billing_portal/configurations";

const newCustomer = z.strictObject({
  email: z.email({ pattern: z.regexes.unicodeEmail }).max(512).optional(),
  metadata,
});

const feature = z.strictObject({ enabled: flag });

const newConfiguration = z.strictObject({
  features: z.strictObject({
    payment_method_update: feature.optional(),
    invoice_history: feature.optional(),
    subscription_cancel: feature.extend({ mode: z.literal("at_period_end").optional() }).optional(),
  }),
  metadata,
});

const newPortalSession = z.strictObject({
  customer: text,
  configuration: text,
  return_url: address,
});

function configurationView(kept: PortalConfiguration): Served<Stripe.BillingPortal.Configuration> {
  return {
    id: kept.id,
    object: "billing_portal.configuration",
    livemode: false,
    created: kept.created,
    active: true,
    metadata: kept.metadata,
    features: {
      payment_method_update: { enabled: kept.canChangeCard },
      invoice_history: { enabled: kept.showsInvoices },
      subscription_cancel: { enabled: kept.canCancel, mode: "at_period_end" },
    },
  };
}

export const customers = [
  endpoint("post", "/v1/customers", newCustomer, (params): Served<Stripe.Customer> => {
    const { id, created, email, metadata } = db.customers.save({
      ...fresh("cus"),
      email: params.email ?? null,
      card: null,
      areEventsHeld: false,
      metadata: params.metadata,
    });
    return { id, object: "customer", livemode: false, created, email, metadata };
  }),

  endpoint("get", CONFIGURATIONS, paging.extend({ active: flag.default(true) }), (params) =>
    pageOf(CONFIGURATIONS, db.portalConfigurations.list(), params, {
      view: configurationView,
      where: () => params.active,
    }),
  ),

  endpoint("post", CONFIGURATIONS, newConfiguration, ({ features, metadata }) =>
    configurationView(
      db.portalConfigurations.save({
        ...fresh("bpc"),
        canChangeCard: features.payment_method_update?.enabled ?? false,
        showsInvoices: features.invoice_history?.enabled ?? false,
        canCancel: features.subscription_cancel?.enabled ?? false,
        metadata,
      }),
    ),
  ),

  endpoint(
    "post",
    "/v1/billing_portal/sessions",
    newPortalSession,
    (params): Served<Stripe.BillingPortal.Session> => {
      const { id, created } = db.portalSessions.save({
        ...fresh("bps"),
        customer: knownCustomer(params.customer),
        configuration: db.portalConfigurations.get(params.configuration, "configuration").id,
        returnUrl: params.return_url,
      });
      const url = pageUrl("portal", id);
      return { ...params, id, object: "billing_portal.session", livemode: false, created, url };
    },
  ),
];
