import { randomUUID } from "node:crypto";
import { beforeAll, expect, test } from "vitest";
import {
  makeChat,
  makeUsers,
  markRead,
  messagesIn,
  numbers,
  send,
  sendMany,
  startChat,
} from "#tests/support/chats.ts";
import { sql } from "#tests/support/database.ts";
import { site } from "#tests/support/site.ts";

let ann;
let bob;
let eve;
let chat;
let longChat;

beforeAll(async () => {
  [{ ann, bob, chat }, eve] = await Promise.all([makeChat(), site.makeUser()]);
  longChat = await startChat(bob, eve);
  await sendMany(bob, longChat, 120);
});

const seqsOf = (messages) => messages.map(({ seq }) => seq);
const chatsOf = (user) => site.expectOk("GET /get-chats", user);
const trySending = (body, sender = ann) => site.api(`POST /send-message/${chat}`, sender, body);

/** Every page, by following Link headers. */
async function pagesFrom(path, user) {
  const { body, headers } = await site.api(`GET ${path}`, user);
  const next = /^<.*?\/api(.*)>; rel="next"$/.exec(headers.get("Link"))?.[1];
  return [body, ...(next ? await pagesFrom(next, user) : [])];
}

test("two people who start a chat with each other at once get one", async () => {
  const [one, other] = await makeUsers(2);

  const ids = await Promise.all(
    numbers(1, 4).flatMap(() => [startChat(one, other), startChat(other, one)]),
  );

  expect(new Set(ids).size).toBe(1);
  expect(await chatsOf(one)).toMatchObject([{ _id: ids[0], otherUser: { _id: other.id } }]);
  expect(await chatsOf(other)).toMatchObject([{ _id: ids[0], otherUser: { _id: one.id } }]);
});

test("a chat is started by a username in any case, but not with oneself or nobody", async () => {
  const start = (otherUsername) => site.api("POST /create-chat", ann, { otherUsername });

  const { body } = await start(` @${bob.username.toUpperCase()} `);

  expect(body).toMatchObject({ _id: chat, userId: ann.id, influencerId: bob.id });
  expect(JSON.stringify(body)).not.toContain(bob.email);
  expect((await start(ann.username)).status).toBe(400);
  expect((await start("nobody_here_")).status).toBe(404);
});

test("both sides sending twice, reading and starting at once leave each message once", async () => {
  const { ann, bob, chat } = await makeChat();
  const busy = (me, other) =>
    numbers(1, 10).flatMap((number) => [
      send(me, chat, `${me.id} ${number}`, `id-${number}`),
      send(me, chat, `${me.id} ${number}`, `id-${number}`),
      markRead(me, chat, number),
      startChat(me, other),
    ]);

  const replies = await Promise.all([...busy(ann, bob), ...busy(bob, ann)]);

  const messages = await messagesIn(ann, chat);
  expect(seqsOf(messages)).toEqual(numbers(1, 20));
  expect(new Set(messages.map(({ messageText }) => messageText)).size).toBe(20);
  for (const { _id, seq, messageText } of replies.filter((reply) => reply.seq)) {
    expect(messages[seq - 1]).toMatchObject({ _id, messageText });
  }
  const times = messages.map(({ timestamp }) => timestamp);
  expect(times).toEqual(times.toSorted());
  for (const user of [ann, bob]) {
    const unread = messages.filter((one) => one.senderId !== user.id && !one.readStatus);
    expect(await chatsOf(user)).toMatchObject([{ unreadCount: unread.length }]);
  }
});

test("a repeat returns the first message, whatever its text, and spends no number", async () => {
  const first = await send(ann, chat, "First", "repeated");

  expect(await send(ann, chat, "Second", "repeated")).toEqual(first);
  expect((await send(ann, chat, "First")).seq).toBe(first.seq + 1);
  expect(first).toEqual({
    _id: expect.any(String),
    chatId: chat,
    seq: expect.any(Number),
    senderId: ann.id,
    clientId: "repeated",
    messageText: "First",
    timestamp: new Date(first.timestamp).toISOString(),
    readStatus: false,
  });
});

test("a client id that was used in another chat is refused, and not taken for sent", async () => {
  await send(ann, await startChat(ann, eve), "For Eve", "shared");

  const { status, body } = await trySending({ messageText: "For Bob", clientId: "shared" });

  expect([status, body.message]).toEqual([409, expect.stringContaining("clientId")]);
});

test.for(["a", "語", "🎬"])("4,000 of %s are sent, and 4,001 refused", async (character) => {
  const messageText = character.repeat(4000);

  expect(await trySending({ messageText })).toMatchObject({ status: 200, body: { messageText } });
  expect(await trySending({ messageText: messageText + character })).toMatchObject({
    status: 400,
    body: { message: "messageText: Message must be at most 4,000 characters" },
  });
});

test.for([
  [{ messageText: " \n" }, "messageText"],
  [{ messageText: "a\0b" }, "messageText"],
  [{ messageText: 123 }, "messageText"],
  [{ messageText: "Hi", clientId: "a\0b" }, "clientId"],
  [{ messageText: "Hi", chatId: "another" }, "chatId"],
])("sending %j is a 400 that names %s", async ([draft, field]) => {
  const { status, body } = await trySending(draft);

  expect([status, body.message.split(":")[0]]).toEqual([400, field]);
});

test("a senderId must be the caller's", async () => {
  expect((await trySending({ messageText: "Hi", senderId: ann.id })).status).toBe(200);
  expect((await trySending({ messageText: "Hi", senderId: bob.id })).status).toBe(403);
});

test.for([
  ["GET /get-chat"],
  ["GET /get-messages"],
  ["POST /send-message", { messageText: "Hi" }],
  ["POST /mark-read", { seq: 1 }],
])("%s is the same 404 for other people's chat as for none", async ([call, body]) => {
  for (const id of [chat, randomUUID(), "nonsense"]) {
    expect(await site.api(`${call}/${id}`, eve, body)).toMatchObject({
      status: 404,
      body: { message: "Conversation not found" },
    });
  }
});

test.for([
  ["", [numbers(71, 120), numbers(21, 70), numbers(1, 20)]],
  ["limit=60", [numbers(61, 120), numbers(1, 60)]],
  ["limit=1000", [numbers(21, 120), numbers(1, 20)]],
  ["before=4&limit=2", [[2, 3], [1]]],
  ["before=1", [[]]],
  ["before=2147483647&limit=100", [numbers(21, 120), numbers(1, 20)]],
  ["after=0", [numbers(1, 50), numbers(51, 100), numbers(101, 120)]],
  ["after=100&limit=10", [numbers(101, 110), numbers(111, 120)]],
  ["after=120", [[]]],
  ["after=2147483647", [[]]],
])("get-messages?%s pages through 120 messages", async ([query, expected]) => {
  const pages = await pagesFrom(`/get-messages/${longChat}?${query}`, eve);

  expect(pages.map(seqsOf)).toEqual(expected);
});

test.for(["after=-1", "after=1.5", "before=x", "before=2147483648", "limit=0"])(
  "get-messages?%s is a 400 that names the field",
  async (query) => {
    const { status, body } = await site.api(`GET /get-messages/${chat}?${query}`, ann);

    expect([status, body.message.split(":")[0]]).toEqual([400, query.split("=")[0]]);
  },
);

test("reading moves only forwards, and no further than the last message", async () => {
  const { ann, bob, chat } = await makeChat();
  await sendMany(ann, chat, 3);
  await send(bob, chat, "Reply");
  const state = async () => ({
    read: (await messagesIn(bob, chat)).map(({ readStatus }) => readStatus),
    unread: [(await chatsOf(ann))[0].unreadCount, (await chatsOf(bob))[0].unreadCount],
  });
  expect(await state()).toEqual({ read: [false, false, false, false], unread: [1, 3] });

  await markRead(bob, chat, 2);
  await markRead(bob, chat, 1);
  expect(await state()).toEqual({ read: [true, true, false, false], unread: [1, 1] });

  await markRead(bob, chat, 1000);
  await send(ann, chat, "Later");
  expect(await state()).toEqual({ read: [true, true, true, false, false], unread: [1, 1] });
});

test("an empty chat is listed for its starter, and for the other once written to", async () => {
  const { ann, bob, chat } = await makeChat();
  expect(await chatsOf(ann)).toMatchObject([{ _id: chat, lastMessage: null, unreadCount: 0 }]);
  expect(await chatsOf(bob)).toEqual([]);

  const lastMessage = await send(ann, chat, "Hello");

  expect(await chatsOf(bob)).toMatchObject([
    { _id: chat, lastMessage, lastMessageAt: lastMessage.timestamp, unreadCount: 1 },
  ]);
});

test("chats are listed and paged by their last message, and opening one moves none", async () => {
  const me = await site.makeUser();
  const [first, second, third] = [
    await startChat(me, ann),
    await startChat(me, bob),
    await startChat(me, eve),
  ];

  await send(ann, first, "To the top");
  await startChat(me, bob);

  const pages = await pagesFrom("/get-chats?limit=2", me);
  expect(pages.map((page) => page.map(({ _id }) => _id))).toEqual([[first, third], [second]]);
});

test("a chat outlives one of its people, and leaves the other nothing unread", async () => {
  const { ann, bob, chat } = await makeChat();
  await send(ann, chat, "Goodbye");

  await sql`delete from profiles where id = ${ann.id}`;

  expect(await site.expectOk("GET /get-chats", bob)).toMatchObject([{ isDeleted: true }]);
  const [{ unread }] = await sql`select private.unread_counts(${bob.id}) as unread`;
  expect(unread.messages).toBe(0);
});
