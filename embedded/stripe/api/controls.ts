// Not Stripe's: what time, a bank or a lost webhook would do, for tests to ask for.
import { z } from "zod";
import { closeDispute, openDispute } from "../billing/charges.ts";
import { age } from "../billing/clock.ts";
import { setCard } from "../billing/subscriptions.ts";
import { eventView } from "../events.ts";
import { db } from "../state.ts";
import { DAY } from "../time.ts";
import { endpoint } from "./endpoint.ts";
import { none } from "./parameters.ts";

function control<Params>(
  path: string,
  schema: z.ZodType<Params>,
  act: (params: Params, id: string) => void,
) {
  return endpoint("post", `/test${path}`, schema, (params, id) => {
    act(params, id);
    return {};
  });
}

const lapse = z.strictObject({ days: z.coerce.number().positive().max(3650) });
const newCard = z.strictObject({ card: z.enum(["works", "declined"]) });
const verdict = z.strictObject({ outcome: z.enum(["won", "lost"]) });

export const controls = [
  control("/customers/:id/age", lapse, ({ days }, id) => age(id, Math.round(days * DAY))),
  control("/customers/:id/card", newCard, ({ card }, id) => setCard(id, card)),
  control("/customers/:id/hold", none, (_, id) => {
    db.customers.save({ ...db.customers.get(id), areEventsHeld: true });
  }),
  control("/charges/:id/dispute", none, (_, id) => openDispute(db.charges.get(id))),
  control("/charges/:id/close_dispute", verdict, ({ outcome }, id) => {
    closeDispute(db.charges.get(id), outcome);
  }),
  endpoint("get", "/test/customers/:id/events", none, (_, id) =>
    db.events.list(db.customers.get(id).id).reverse().map(eventView),
  ),
];
