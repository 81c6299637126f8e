import { createClient } from "@supabase/supabase-js";
import { SignJWT } from "jose";
import { afterAll, expect, test } from "vitest";
import { createTopics, join, sending, tryToJoin } from "./support/realtime.ts";
import { connectToSupabase } from "./support/supabase.ts";

const supabase = connectToSupabase();
const { newTopic, grant, remove } = await createTopics(supabase);
afterAll(remove);

/** Someone on a topic, whose token can be replaced. */
async function member(topic: string, access: string) {
  const user = await supabase.createUser();
  await grant(topic, user, access);
  let { token } = user;
  const client = createClient(supabase.url, supabase.publishableKey, {
    accessToken: async () => token,
  });

  async function useToken(next: string | Promise<string> = supabase.tokenFor(user.id)) {
    token = await next;
    await client.realtime.setAuth();
  }

  return { id: user.id, useToken, ...(await join(client, topic)) };
}

test("a private channel refuses a stranger, a visitor and someone who may only write", async () => {
  const topic = newTopic();
  const [stranger, writer] = [await supabase.createUser(), await supabase.createUser()];
  await grant(newTopic(), stranger, "read, write");
  await grant(topic, writer, "write");

  for (const client of [stranger.client, supabase.visitor, writer.client]) {
    const { statuses, error } = await tryToJoin(client, topic);
    expect(statuses).toEqual(["CHANNEL_ERROR"]);
    expect(error?.message).toMatch(/^Unauthorized/);
  }
});

test("the secret key passes by the policies", async () => {
  const { send } = await join(supabase.service, newTopic(), { broadcast: { ack: true } });

  expect(await send("anything")).toBe("ok");
});

test("a wrong API key opens no socket", async () => {
  const client = createClient(supabase.url, "sb_publishable_wrong");

  const { statuses } = await tryToJoin(client, newTopic(), { private: false });

  expect(statuses).toEqual(["CHANNEL_ERROR"]);
});

const id = crypto.randomUUID();
const endless = new SignJWT({ role: "authenticated", sub: id }).setProtectedHeader({
  alg: "HS256",
});

test.for([
  ["has expired", await supabase.tokenFor(id, { expires: "-1m" }), "InvalidJWTToken"],
  ["is forged", await supabase.tokenFor(id, { secret: "x".repeat(40) }), "JwtSignatureError"],
  ["is no JWT", "nonsense", "MalformedJWT"],
  [
    "never ends",
    await endless.sign(Buffer.from(`${process.env.SUPABASE_JWT_SECRET}`)),
    "InvalidJWTToken",
  ],
] as const)("a token that %s joins not even a public channel", async ([, token, code]) => {
  const { error } = await tryToJoin(supabase.clientWith(token), newTopic(), { private: false });

  expect(error?.message).toContain(code);
});

test("the right to write is apart from the right to read", async () => {
  const topic = newTopic();
  const listener = await member(topic, "read");
  const ann = await member(topic, "read");

  await ann.send("forbidden");
  await ann.roundTrip();
  await grant(topic, ann, "read, write");
  await ann.useToken();
  await ann.send("allowed");

  expect(await listener.eventsUntil("allowed")).toEqual(["allowed"]);
});

test("someone who loses the right to read hears on until a new token, which closes the channel", async () => {
  const topic = newTopic();
  const ann = await member(topic, "read");

  await grant(topic, ann, "none");
  await supabase.sql(sending(topic, "overheard"));
  await ann.eventsUntil("overheard");
  await ann.useToken();

  await expect.poll(() => ann.statuses).toEqual(["SUBSCRIBED", "CLOSED"]);
  expect(ann.notices).toEqual([expect.stringContaining(topic)]);
});

test("a bad new token closes the channel", async () => {
  const ann = await member(newTopic(), "read");

  await ann.useToken(supabase.tokenFor(ann.id, { secret: "x".repeat(40) }));

  await expect.poll(() => ann.statuses).toEqual(["SUBSCRIBED", "CLOSED"]);
});

test("a channel closes when its token expires, unless a new one came", async () => {
  const topic = newTopic();
  const [renewed, lapsed] = [await member(topic, "read"), await member(topic, "read")];
  await renewed.useToken(supabase.tokenFor(renewed.id, { expires: "8s" }));
  await renewed.useToken();
  // This one ends after the short token of the other.
  await lapsed.useToken(supabase.tokenFor(lapsed.id, { expires: "9s" }));

  await expect.poll(() => lapsed.statuses).toEqual(["SUBSCRIBED", "CLOSED"]);
  expect(lapsed.notices).toEqual([expect.stringContaining("Token has expired")]);
  await supabase.sql(sending(topic, "marker"));
  expect(await renewed.eventsUntil("marker")).toEqual(["marker"]);
});

test("asking the policies leaves no row behind", async () => {
  const topic = newTopic();
  const [ann, bob] = [await member(topic, "read, write"), await member(topic, "read")];

  await ann.send("hello");
  await bob.eventsUntil("hello");

  expect(await supabase.sql(`select from realtime.messages where topic = '${topic}'`)).toHaveLength(
    0,
  );
});
