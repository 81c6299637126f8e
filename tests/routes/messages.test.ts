import { beforeAll, expect, test } from "vitest";
import { Browser } from "#tests/support/browser.ts";
import {
  makeChat,
  markRead,
  messagesIn,
  numbers,
  sendMany,
  startChat,
} from "#tests/support/chats.ts";
import { site } from "#tests/support/site.ts";

let ann;
let bob;
let chat;
let path;
let browser;

beforeAll(async () => {
  ({ ann, bob, chat } = await makeChat());
  path = `/messages/${chat}`;
  browser = await Browser.signedInAs(ann);
});

const texts = async () => (await messagesIn(bob, chat)).map(({ messageText }) => messageText);
const seqsOn = ({ html }) => [...html.matchAll(/data-seq="(\d+)"/g)].map(([, seq]) => Number(seq));
const unread = async () => (await browser.get("/resources/unread")).json.value.messages;

async function postJson(path, body, from = browser) {
  return (await from.request(path, { method: "POST", body: JSON.stringify(body) })).json;
}

function linkOn({ html }, label) {
  const links = [...html.matchAll(/<a [^>]*href="([^"]*)"[^>]*>(.*?)<\/a>/gs)];
  return links.find(([, , content]) => content.includes(label))?.[1];
}

/** A chat in which someone new has sent Ann that many messages. */
async function incoming(count) {
  const sender = await site.makeUser();
  const id = await startChat(sender, ann);
  await sendMany(sender, id, count);
  return id;
}

test("the Message button leads to the pair's one chat, or says why not", async () => {
  const start = (otherUsername) => browser.post("/messages", { intent: "start", otherUsername });

  const refused = await start(ann.username);

  expect((await start(bob.username)).location).toBe(path);
  expect(refused.status).toBe(400);
  expect(refused.text).toContain("You cannot message yourself");
});

test("the plain form posted twice sends once, and new text under its id is sent", async () => {
  const before = await texts();
  const clientId = (await browser.get(path)).valueOf("clientId");
  const post = (messageText) => browser.post(path, { clientId, messageText });

  const replies = [...(await Promise.all([post("One"), post("One")])), await post("Two")];

  for (const { status, location } of replies) expect([status, location]).toEqual([303, path]);
  expect(await texts()).toEqual([...before, "One", "Two"]);
});

test("the same text from a fresh form is a new message", async () => {
  const first = await browser.get(path);
  const post = (page) =>
    browser.submit(path, { clientId: page.valueOf("clientId"), messageText: "Again" });

  await post(await post(first));

  expect((await texts()).slice(-2)).toEqual(["Again", "Again"]);
});

test.for(["<b>", '{"a":1}', "null", "123", "=1+1", "</script><i>", "a\\u0000"])(
  "the message %s comes back as the same text",
  async (messageText) => {
    const page = await browser.submit(path, { messageText });

    expect(page.text).toContain(messageText);
    expect((await texts()).at(-1)).toBe(messageText);
  },
);

test("4,000 characters pass, with a form's line break counted as one", async () => {
  const half = "語".repeat(1999);

  await browser.submit(path, { messageText: `${half}\r\n${half}!` });

  expect((await texts()).at(-1)).toBe(`${half}\n${half}!`);
});

test.for([
  ["too long", "a".repeat(4001), "Message must be at most 4,000 characters"],
  ["holding a NUL", "a\0b", "Message must not contain a NUL character"],
])("a message that is %s is refused, with its text kept", async ([, messageText, error]) => {
  const before = await texts();

  const page = await browser.post(path, { messageText });

  expect([page.status, page.errorAt("messageText")]).toEqual([400, error]);
  expect(page.valueOf("messageText")).toBe(messageText);
  expect(await texts()).toEqual(before);
});

test("a chat opens with its first unread message marked, however far back, and links lead on", async () => {
  const id = await incoming(120);
  await markRead(ann, id, 10);
  const markedOn = ({ html }) => /data-seq="(\d+)"(?:(?!<li).)*data-unread/s.exec(html)?.[1];

  const opened = await browser.get(`/messages/${id}`);
  const next = await browser.get(linkOn(opened, "Newer messages"));
  const reopened = await browser.get(`/messages/${id}`);

  expect(markedOn(opened)).toBe("11");
  expect([opened, next].flatMap(seqsOn)).toEqual(numbers(8, 107));
  expect([markedOn(reopened), seqsOn(reopened)]).toEqual([undefined, numbers(71, 120)]);
});

test("links lead through a long chat and back, with no script", async () => {
  const id = await incoming(120);
  await markRead(ann, id, 120);
  const base = `/messages/${id}`;

  const newest = await browser.get(base);
  const middle = await browser.get(base + linkOn(newest, "Older messages"));
  const oldest = await browser.get(base + linkOn(middle, "Older messages"));
  const back = await browser.get(linkOn(oldest, "Newer messages"));

  expect([oldest, middle, newest].flatMap(seqsOn)).toEqual(numbers(1, 120));
  expect(linkOn(oldest, "Older messages")).toBeUndefined();
  expect(seqsOn(back)).toEqual(seqsOn(middle));
  expect(linkOn(back, "Newer messages")).toBe(base);
});

test("the tab counts unread messages until their chat's newest page is opened", async () => {
  const [one, other] = [await incoming(3), await incoming(2)];

  await browser.get(`/messages/${one}?before=2`);
  await browser.get(`/resources/chats/${one}`);
  expect((await browser.get("/dashboard")).text).toContain("5 unread");

  await browser.get(`/messages/${one}`);
  expect(await unread()).toBe(2);

  await postJson(`/resources/chats/${other}/read`, { seq: 2 });
  expect(await unread()).toBe(0);
});

test("a script's retry stores one message, and catching up finds it", async () => {
  const draft = { senderId: ann.id, clientId: "retried", messageText: "By script" };

  const first = await postJson(`/resources/chats/${chat}/messages`, draft);
  const retry = await postJson(`/resources/chats/${chat}/messages`, draft);

  const { json } = await browser.get(`/resources/chats/${chat}?after=${first.value.seq - 1}`);
  expect(retry).toEqual(first);
  expect(json.value.messages).toEqual([first.value]);
});

test("a message queued by one person is not sent once another has signed in", async () => {
  const draft = { senderId: bob.id, messageText: "Queued" };

  expect(await postJson(`/resources/chats/${chat}/messages`, draft)).toMatchObject({ status: 403 });
  expect(await texts()).not.toContain("Queued");
});

test("other people's chat is a 404, to read and to write", async () => {
  const eve = await site.makeUser();
  const stranger = await Browser.signedInAs(eve);
  const draft = { senderId: eve.id, messageText: "Intruding" };

  const replies = await Promise.all([
    stranger.get(path),
    stranger.post(path, draft),
    stranger.get(`/resources/chats/${chat}`).then(({ json }) => json),
    postJson(`/resources/chats/${chat}/messages`, draft, stranger),
    postJson(`/resources/chats/${chat}/read`, { seq: 1 }, stranger),
  ]);

  expect(replies.map(({ status }) => status)).toEqual([404, 404, 404, 404, 404]);
});
