import { randomUUID } from "node:crypto";
import { beforeAll, expect, test } from "vitest";
import { join, tryToJoin } from "#tests/embedded/support/realtime.ts";
import { makeChat, markRead, send, startChat } from "#tests/support/chats.ts";
import { seedVideo, sql, supabaseAs } from "#tests/support/database.ts";
import { site } from "#tests/support/site.ts";
import { listenOn } from "#tests/support/topics.ts";

let ann;
let bob;
let eve;
let chat;

beforeAll(async () => {
  [{ ann, bob, chat }, eve] = await Promise.all([makeChat(), site.makeUser()]);
  await startChat(eve, ann);
});

const listen = async (user, topic = `user:${user.id}`) => listenOn(await supabaseAs(user), topic);
const listenToAll = () => Promise.all([ann, bob, eve].map((user) => listen(user)));
const holding = (fields) => expect.objectContaining(fields);

/** Asks the policies as Realtime does, since a broadcast by HTTP needs no joining. */
async function mayWrite(user, topic) {
  const role = user ? "authenticated" : "anon";
  const connection = await sql.reserve();
  try {
    await connection`begin`;
    await connection`
      select set_config('role', ${role}, true), set_config('realtime.topic', ${topic}, true),
        set_config('request.jwt.claims', ${JSON.stringify({ sub: user?.id, role })}, true)`;
    await connection`insert into realtime.messages (topic, extension) values (${topic}, 'broadcast')`;
    return true;
  } catch (error) {
    if (error.code !== "42501") throw error;
    return false;
  } finally {
    await connection`rollback`;
    connection.release();
  }
}

const writersOf = (topic) =>
  Promise.all([ann, bob, eve, null].map((user) => mayWrite(user, topic)));

test.for([
  ["a third user, a chat's", () => [eve, `chat:${chat}`]],
  ["a visitor, a chat's", () => [null, `chat:${chat}`]],
  ["a user, that of a chat that does not exist", () => [ann, `chat:${randomUUID()}`]],
  ["a user, one that only starts as their chat's", () => [ann, `chat:${chat}:more`]],
  ["a user, a malformed one", () => [ann, "chat:nonsense"]],
  ["a user, that of someone they chat with", () => [bob, `user:${ann.id}`]],
  ["a visitor, a user's", () => [null, `user:${ann.id}`]],
])("joining a channel is refused: %s", async ([, given]) => {
  const [user, topic] = given();

  const { statuses, error } = await tryToJoin(await supabaseAs(user), topic);

  expect(statuses).toEqual(["CHANNEL_ERROR"]);
  expect(error.message).toMatch(/^Unauthorized/);
});

test("typing passes both ways, and not to a public channel of the same name", async () => {
  const topic = `chat:${chat}`;
  const [annSide, bobSide] = await Promise.all([listen(ann, topic), listen(bob, topic)]);
  const outside = await join(await supabaseAs(eve), topic, { private: false });

  await annSide.send("userTyping", { userId: ann.id });
  await bobSide.send("userStopTyping", { userId: bob.id });
  await Promise.all([bobSide.eventsUntil("userTyping"), annSide.eventsUntil("userStopTyping")]);
  await sql`select realtime.send('{}', 'marker', ${topic}, false)`;

  expect(await bobSide.all()).toEqual([["userTyping", { userId: ann.id }]]);
  expect(await annSide.all()).toEqual([["userStopTyping", { userId: bob.id }]]);
  expect(await outside.eventsUntil("marker")).toEqual(["marker"]);
});

test("only a participant writes to a chat's channel", async () => {
  const topic = `chat:${chat}`;
  const inside = await listen(ann, topic);
  const outside = await join(await supabaseAs(eve), topic, { private: false });

  await outside.send("fromPublicChannel");
  await outside.roundTrip();

  expect(await inside.all()).toEqual([]);
  expect(await writersOf(topic)).toEqual([true, true, false, false]);
});

test("nobody writes to a user's topic, not even that user", async () => {
  const [tab, otherTab] = await Promise.all([listen(ann), listen(ann)]);

  await otherTab.send("receiveMessage");
  await otherTab.roundTrip();

  expect(await tab.all()).toEqual([]);
  expect(await writersOf(`user:${ann.id}`)).toEqual([false, false, false, false]);
});

test("a message reaches both people once, as the API gave it, and nobody else", async () => {
  const [toAnn, toBob, toEve] = await listenToAll();
  // More bytes than a Postgres notification holds.
  const text = "語".repeat(4000);

  const message = await send(ann, chat, text, "once");
  await send(ann, chat, text, "once");

  expect(await toAnn.all()).toEqual([["receiveMessage", holding(message)]]);
  expect(await toBob.all()).toEqual([["receiveMessage", holding(message)]]);
  expect(await toEve.all()).toEqual([]);
});

test("reading is told to both people once, and to nobody else", async () => {
  const [toAnn, toBob, toEve] = await listenToAll();
  const { seq } = await send(ann, chat, "Read me");

  await markRead(bob, chat, seq);
  await markRead(bob, chat, seq);

  const told = [
    ["receiveMessage", holding({ seq })],
    ["chatRead", holding({ chatId: chat, userId: bob.id, seq })],
  ];
  expect([await toAnn.all(), await toBob.all(), await toEve.all()]).toEqual([told, told, []]);
});

test("comments ring the creator's bell alone, and opening them all is told once", async () => {
  const creator = await site.makeUser();
  const [toCreator, toEve] = await Promise.all([listen(creator), listen(eve)]);

  for (const videoId of [await seedVideo(creator), await seedVideo(creator)]) {
    await site.expectOk("POST /post-comment", eve, { videoId, comment: "Hello" });
  }
  await (await supabaseAs(creator)).rpc("open_notifications", { page_size: 10 });

  expect((await toCreator.all()).map(([event]) => event)).toEqual([
    "receiveNotification",
    "receiveNotification",
    "notificationsRead",
  ]);
  expect(await toEve.all()).toEqual([]);
});

test("a video's processing is told to its creator alone", async () => {
  const creator = await site.makeUser();
  const [toCreator, toEve] = await Promise.all([listen(creator), listen(eve)]);

  const videoId = await site.upload(creator);
  await site.processed(creator, videoId);

  const changes = (await toCreator.all()).filter(([event]) => event === "videoChanged");
  expect(changes[0][1]).toMatchObject({ videoId, status: "processing" });
  expect(changes.at(-1)[1]).toMatchObject({ videoId, status: "ready", pendingRenditions: 0 });
  expect(await toEve.all()).toEqual([]);
});
