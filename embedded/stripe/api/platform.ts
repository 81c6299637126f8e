import type Stripe from "stripe";
import { z } from "zod";
import { API_VERSION, eventView, WEBHOOK_URL } from "../events.ts";
import { db } from "../state.ts";
import { listOf, type Served } from "../views.ts";
import { endpoint } from "./endpoint.ts";
import { integer, none, pageOf, paging, text } from "./parameters.ts";

const eventFilter = paging.extend({
  types: text.array().max(20).optional(),
  created: z.strictObject({ gte: integer() }).default({ gte: 0 }),
});

const siteWebhook: Served<Stripe.WebhookEndpoint> = {
  id: "we_site",
  object: "webhook_endpoint",
  livemode: false,
  url: WEBHOOK_URL,
  status: "enabled",
  enabled_events: ["*"],
  api_version: API_VERSION,
};

export const platform = [
  endpoint("get", "/v1/events", eventFilter, (params) =>
    pageOf("/v1/events", db.events.list(), params, {
      view: eventView,
      where: ({ type, created }) =>
        created >= params.created.gte && (params.types?.includes(type) ?? true),
    }),
  ),

  endpoint("get", "/v1/webhook_endpoints", paging, () =>
    listOf([siteWebhook], "/v1/webhook_endpoints"),
  ),

  endpoint("get", "/v1/tax/settings", none, (): Served<Stripe.Tax.Settings> => {
    return { object: "tax.settings", livemode: false, status: "active" };
  }),
];
