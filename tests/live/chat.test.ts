import { beforeEach, expect, test } from "vitest";
import { hear, linesToShow, NOTHING_HEARD, stillThere } from "#app/features/live/lines.ts";
import { join } from "#tests/embedded/support/realtime.ts";
import { withBrowser } from "#tests/support/billing.ts";
import { Browser } from "#tests/support/browser.ts";
import { sql, supabaseAs } from "#tests/support/database.ts";
import { site } from "#tests/support/site.ts";
import { setUpStream, streamAs } from "#tests/support/streams.ts";

let creator, ann, bob, stream;

// A chat is open before its stream starts.
beforeEach(async () => {
  [creator, ann, bob] = await Promise.all([withBrowser(), withBrowser(), withBrowser()]);
  stream = await setUpStream(creator, { visibility: "Unlisted" });
});

const press = ({ browser }, intent: string, fields = {}) =>
  browser.post(stream.page, { intent, ...fields });
const say = (person, line: string) => press(person, "chat-say", { line });
const linesFor = async ({ browser }) => (await streamAs(browser, stream.id)).chat.lines;
const readBy = async (person) => (await linesFor(person)).map(({ body }) => body);

test("a line is broadcast and kept as text, and a visitor can read it but not write", async () => {
  const listener = await join(await supabaseAs(bob), (await stream.read()).chat.topic);
  await say(ann, "<img src=x> & more");

  await listener.eventsUntil("lineSent");
  expect(listener.heard[0].payload).toMatchObject({
    body: "<img src=x> & more",
    author: { id: ann.id },
  });
  const visitor = { browser: new Browser() };
  expect((await visitor.browser.get(stream.page)).text).toContain("<img src=x> & more");
  expect((await say(visitor, "Hello")).location).toMatch(/^\/login/);
});

test("an empty or long line is refused with the cause, and stays in its box", async () => {
  const long = await say(ann, "x".repeat(301));
  expect([long.status, long.valueOf("line")]).toEqual([400, "x".repeat(301)]);
  expect(long.text).toContain("300");
  expect((await say(ann, "  ")).status).toBe(400);
  expect(await readBy(ann)).toEqual([]);
});

test("slow mode holds each viewer to one line, even if they delete it, and is the creator's to set", async () => {
  expect((await press(ann, "chat-slow", { seconds: "300" })).status).toBe(403);
  await press(creator, "chat-slow", { seconds: "300" });

  await Promise.all([say(ann, "Twin"), say(ann, "Twin")]);
  expect(await readBy(ann)).toEqual(["Twin"]);
  await press(ann, "chat-delete", { lineId: (await linesFor(ann))[0].id });
  const refused = await say(ann, "Again");
  expect(refused.status).toBe(429);
  expect(refused.text).toMatch(/Slow mode is on\. Try again in \d+ s/);

  for (const person of [bob, creator, creator]) await say(person, "Fine");
  await press(creator, "chat-slow", { seconds: "0" });
  await say(ann, "Free");
  expect(await readBy(ann)).toEqual(["Fine", "Fine", "Fine", "Free"]);
});

test("a form that is sent twice is stored once, even in slow mode, and other words with its id are new", async () => {
  const clientId = (await ann.browser.get(stream.page)).valueOf("clientId");
  const send = (line: string) => press(ann, "chat-say", { line, clientId });
  await press(creator, "chat-slow", { seconds: "300" });

  const answers = await Promise.all([send("Twin"), send("Twin")]);
  expect(answers.map(({ status }) => status)).toEqual([303, 303]);
  await press(creator, "chat-slow", { seconds: "0" });
  await send("After Back");
  expect(await readBy(bob)).toEqual(["Twin", "After Back"]);
});

test("the chat reads back to its start without JavaScript, but not into a Private stretch", async () => {
  await site.edit(creator, stream.id, { visibility: "Private" });
  await say(creator, "Rehearsing");
  await site.edit(creator, stream.id, { visibility: "Unlisted" });
  await sql`
    insert into stream_lines (video_id, author_id, body, created_at)
    select ${stream.id}, ${ann.id}, 'Line ' || number, now() + '1 s' from generate_series(1, 120) number`;

  const read: string[] = [];
  for (let path = stream.page; path;) {
    const { html } = await new Browser().get(path);
    expect(html).not.toContain("Rehearsing");
    read.push(...html.match(/(?<=<bdi>)Line \d+/g));
    path = /href="([^"#]+)#chat"[^>]*>Earlier messages/.exec(html)?.[1].replaceAll("&amp;", "&");
  }
  expect([read.length, new Set(read).size]).toEqual([120, 120]);
});

test("the creator deletes anyone's line, and another viewer cannot", async () => {
  await say(ann, "Rude");
  const [{ id: lineId }] = await linesFor(ann);
  await press(bob, "chat-delete", { lineId });
  expect(await readBy(bob)).toEqual(["Rude"]);
  await press(creator, "chat-delete", { lineId });
  expect(await readBy(bob)).toEqual([]);
});

test("a viewer's block hides someone from them, and the creator's takes them out of the chat", async () => {
  await say(ann, "Noise");
  await bob.browser.submit(`/user/${ann.username}/block`);
  expect([await readBy(bob), await readBy(creator)]).toEqual([[], ["Noise"]]);

  await creator.browser.submit(`/user/${ann.username}/block`);
  expect((await say(ann, "More")).status).toBe(403);
  expect(await readBy(creator)).toEqual([]);
});

test("whoever is listening when the stream goes Private hears no more", async () => {
  const { topic } = (await stream.read()).chat;
  const listener = await join(await supabaseAs(ann), topic);
  await site.edit(creator, stream.id, { visibility: "Private" });
  await say(creator, "Secret");
  expect((await say(ann, "Still here")).status).toBe(404);

  await sql`select realtime.send('{}', 'marker', ${topic}, true)`;
  await listener.eventsUntil("marker");
  expect(JSON.stringify(listener.heard)).not.toContain("Secret");
});

test("a page shows what was fetched and what was broadcast since, once each", () => {
  const line = (id: string, sentAt: number, by = "ann") => ({ id, sentAt, author: { id: by } });
  const events = [
    ["lineSent", line("whose deletion was not heard", 1000)],
    ["lineSent", line("fetched too", 9000)],
    ["lineSent", line("newer", 12_000)],
    ["lineSent", line("late to commit", 9500)],
    ["lineSent", line("blocked", 13_000, "eve")],
    ["lineDeleted", { id: "deleted" }],
  ] as const;
  const heard = events.reduce((all, [event, payload]) => hear(all, event, payload), NOTHING_HEARD);
  const lines = [line("deleted", 500), line("fetched too", 9000)];

  const shown = linesToShow({ readAt: 10_000, blockedIds: ["eve"], lines }, heard);
  expect(shown.lines.map(({ id }) => id)).toEqual(["fetched too", "late to commit", "newer"]);
});

test("a reader who has scrolled back loses the lines that were removed since, and no others", () => {
  const line = (id: string, sentAt: number, by = "ann") => ({ id, sentAt, author: { id: by } });
  const past = [
    line("old", 1),
    line("heard to be deleted", 2),
    line("blocked", 3, "eve"),
    line("recent", 4),
    line("missing from the newest", 5),
  ];
  const removed = { blockedIds: ["eve"], deletedIds: ["heard to be deleted"] };
  const chat = { lines: [line("recent", 4), line("new", 6)], hasEarlier: true, ...removed };

  expect(stillThere(past, chat).map(({ id }) => id)).toEqual(["old", "recent"]);
});
