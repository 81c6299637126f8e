// Mistypes the intent of each form in the access tables. A new page's action is tried here too,
// unless it is listed as having one form.
import { beforeAll, expect, test } from "vitest";
import { side } from "#tests/support/edit-forms.ts";
import { ROUTES, routesAt, unreached } from "#tests/support/routes.ts";
import { clientOf } from "./requests.ts";
import { EXITS, PAGES } from "./tables/pages.ts";
import { MODERATOR, NOBODY, OWNER, makeWorld } from "./world.ts";

const CAUSE = "intent: Must be one of";

/** Their actions do one thing, so they read no intent. */
const WITH_ONE_FORM = `
  auth/action auth/forgot-password auth/google billing creators discover login signup
  subscriptions unsubscribe messages messages/$chatId library/$shelf library/history.clear
  dashboard/blocked dashboard/calls.$id_.move dashboard/content.audience dashboard/earnings.$id
  dashboard/earnings._index dashboard/live._index dashboard/members dashboard/rate-app
  dashboard/reports dashboard/upload moderation/calls moderation/jobs moderation/live
  user/$username_.block user/$username_.call user/$username_.join`
  .match(/\S+/g)
  .map((name) => `routes/${name}`);

const WITH_SEVERAL = ROUTES.filter(
  ({ id, isPage, hasAction, hasOneHandler }) =>
    isPage && hasAction && !hasOneHandler && !WITH_ONE_FORM.includes(id),
);

const addressOf = (call: string) => call.split(" ")[1];

const FORMS = [...PAGES, ...EXITS].filter(
  ([call, allowed, fields]) =>
    fields &&
    allowed !== NOBODY &&
    WITH_SEVERAL.some(({ id }) => routesAt(addressOf(call)).includes(id)),
);

let owner;
let moderator;

beforeAll(async () => {
  const world = await makeWorld();
  [owner, moderator] = await Promise.all([clientOf(world, OWNER), clientOf(world, MODERATOR)]);
});

test.for(FORMS)("%s refuses an unknown intent (%#)", async ([call, allowed, fields]) => {
  const { send } = allowed === MODERATOR ? moderator : owner;

  const { status, text } = await send(call, { ...fields, intent: "mistyped" });

  expect(status).toBe(400);
  expect(text).toContain(CAUSE);
});

test("no page with several forms is left out", () => {
  const addresses = FORMS.map(([call]) => addressOf(call));

  expect(unreached(WITH_SEVERAL, addresses)).toEqual([]);
});

test.for(["stop-seling", "", "constructor"])(
  "the intent %j does not delete the video",
  async (intent) => {
    const { send } = owner;

    expect((await send("POST /dashboard/content/{spare2}/delete", { intent })).status).toBe(400);
    expect((await send("GET /content?id={spare2}")).status).toBe(200);
  },
);

test("a side button with an unknown intent does not save its form", async () => {
  const { send } = owner;
  const typed = { fullName: "Never Saved", username: "{owner}", description: "" };

  const { status } = await send("POST /dashboard/profile", {
    ...typed,
    ...side({ intent: "verfy" }),
  });

  expect(status).toBe(400);
  expect((await send("GET /user/{owner}")).text).not.toContain(typed.fullName);
});
