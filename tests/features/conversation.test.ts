import * as fc from "fast-check";
import { expect, test } from "vitest";
import type { Chat, Message } from "#app/features/messages/chat.ts";
import { Conversation } from "#app/features/messages/conversation.ts";
import { reduce, shownIn, threadOf } from "#app/features/messages/thread.ts";
import { RESYNC } from "#app/platform/broadcasts.ts";

const PAGE = 4;
const [ME, THEM] = ["me", "them"];

/** A chat's table, with the paging of `get_messages`. */
class FakeChat {
  messages: Message[] = [];
  readSeq = 0;
  revision = 0;
  isDown = false;

  add(senderId = THEM, clientId = `client-${this.messages.length}`) {
    const seq = this.messages.length + 1;
    const message = {
      _id: `${seq}`,
      chatId: "chat",
      seq,
      senderId,
      clientId,
      messageText: `#${seq}`,
      timestamp: "",
      readStatus: false,
    };
    this.messages.push(message);
    return message;
  }

  remove(seq: number) {
    this.messages[seq - 1] = { ...this.messages[seq - 1], messageText: "Removed" };
    this.revision++;
  }

  page({
    before = this.messages.length + 1,
    after = before - 1 - PAGE,
  }: { before?: number; after?: number } = {}) {
    const chat = {
      id: "chat",
      otherUser: { id: THEM },
      otherReadSeq: 0,
      revision: this.revision,
      lastMessage: this.messages.at(-1) ?? null,
    } as Chat;
    return {
      chat,
      messages: this.messages.filter(({ seq }) => seq > after && seq <= after + PAGE),
    };
  }

  history = async (range) => (this.isDown ? undefined : this.page(range));
  markRead = async (seq: number) => (this.isDown ? undefined : (this.readSeq = seq));

  open(isWatched = () => true) {
    return new Conversation(this.page(), this, isWatched);
  }
}

const seqsOf = (conversation: Conversation) =>
  shownIn(conversation.snapshot(), ME).messages.map(({ seq }) => seq);

test("the reducer ends in the database's order, in whatever order and however often messages come", () => {
  const deliveries = fc.integer({ min: 1, max: 30 }).chain((count) =>
    fc.record({
      count: fc.constant(count),
      opened: fc.nat(count),
      // Any may be missing from these, and any may be there twice.
      broadcasts: fc.array(fc.nat(count - 1), { maxLength: 60 }),
    }),
  );

  const property = fc.property(deliveries, ({ count, opened, broadcasts }) => {
    const server = new FakeChat();
    while (server.messages.length < opened) server.add();
    let thread = threadOf(server.page());
    while (server.messages.length < count) server.add();

    for (const index of broadcasts) {
      thread = reduce(thread, { type: "messages", messages: [server.messages[index]] });
      const seqs = shownIn(thread, ME).messages.map(({ seq }) => seq);
      expect(seqs).toEqual([...new Set(seqs)].sort((a, b) => a - b));
    }
    thread = reduce(thread, { type: "messages", messages: server.messages });
    expect(thread).toMatchObject({ run: server.messages, ahead: [] });
  });

  return fc.assert(property, { seed: 1, numRuns: 300 });
});

test("a conversation ends as the database has it, after lost, doubled and reordered events", async () => {
  const step = fc.record({
    does: fc.constantFrom(
      "they send",
      "I send",
      "store mine",
      "broadcast",
      "page back",
      "resync",
      "outage",
      "remove",
    ),
    pick: fc.nat(),
  });

  const property = fc.asyncProperty(
    fc.nat(10),
    fc.array(step, { maxLength: 60, size: "max" }),
    async (earlier, steps) => {
      const server = new FakeChat();
      while (server.messages.length < earlier) server.add();
      const conversation = server.open();
      const outbox = [];
      let stored = 0;
      const storeMine = () => outbox[stored] && server.add(ME, outbox[stored++].clientId);

      for (const { does, pick } of steps) {
        if (does === "they send") server.add();
        if (does === "I send") outbox.push({ clientId: `mine-${outbox.length}` });
        // Its reply is lost, so it stays in the outbox.
        if (does === "store mine") storeMine();
        if (does === "outage") server.isDown = !server.isDown;
        conversation.apply({ type: "outbox", pending: [...outbox] });

        const message = server.messages[pick % server.messages.length];
        if (does === "broadcast" && message) void conversation.hear("receiveMessage", message);
        if (does === "remove" && message) server.remove(message.seq);
        if (does === "page back") void conversation.loadOlder();
        if (does === "resync") void conversation.hear(RESYNC, undefined);
        // Leaves the answers at differing stages when the next event comes.
        for (let tick = 0; tick < pick % 5; tick++) await Promise.resolve();

        const { messages, pending } = shownIn(conversation.snapshot(), ME);
        const mine = [...messages, ...pending]
          .map(({ clientId }) => clientId)
          .filter((id) => id.startsWith("mine"));
        expect(mine.sort()).toEqual(outbox.map(({ clientId }) => clientId).sort());
      }

      server.isDown = false;
      while (storeMine());
      await conversation.hear(RESYNC, undefined);
      while (seqsOf(conversation)[0] > 1) await conversation.loadOlder();
      expect(shownIn(conversation.snapshot(), ME)).toEqual({
        messages: server.messages,
        pending: [],
      });
    },
  );

  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test("a gap in the numbers is filled at once, page after page", async () => {
  const server = new FakeChat();
  const conversation = server.open();
  while (server.messages.length < 120) server.add();

  await conversation.hear("receiveMessage", server.messages[119]);

  expect(conversation.snapshot().run).toEqual(server.messages);
  expect(server.readSeq).toBe(120);
});

test("nothing is marked read in a hidden tab, until it is looked at", async () => {
  const server = new FakeChat();
  let isWatched = false;
  const conversation = server.open(() => isWatched);

  await conversation.hear("receiveMessage", server.add());
  expect(server.readSeq).toBe(0);

  isWatched = true;
  await conversation.hear(RESYNC, undefined);
  expect(server.readSeq).toBe(1);
});

test("another chat's message, and my own reading, change nothing", async () => {
  const server = new FakeChat();
  const conversation = server.open();
  const before = conversation.snapshot();

  await conversation.hear("receiveMessage", { ...server.add(), chatId: "another" });
  await conversation.hear("chatRead", { chatId: "chat", userId: ME, seq: 1 });

  expect(conversation.snapshot()).toBe(before);
});

test("a late read receipt does not take Seen back", async () => {
  const conversation = new FakeChat().open();
  for (const seq of [5, 3])
    await conversation.hear("chatRead", { chatId: "chat", userId: THEM, seq });

  expect(conversation.snapshot().otherReadSeq).toBe(5);
});

test("removed words leave every page that is loaded, even if the broadcast is lost", async () => {
  const server = new FakeChat();
  while (server.messages.length < 3 * PAGE) server.add();
  const conversation = server.open();
  await conversation.loadOlder();

  server.remove(PAGE + 1);
  await conversation.hear(RESYNC, undefined);

  expect(conversation.snapshot().run).toEqual(server.messages.slice(PAGE));
});

test("a page of older messages drops removed words, and takes no new message", async () => {
  const server = new FakeChat();
  while (server.messages.length < 2 * PAGE) server.add();
  const conversation = new Conversation(server.page({ before: 3 }), server, () => true, false);

  server.remove(1);
  await conversation.hear("receiveMessage", server.add());
  await conversation.hear("chatChanged", { chatId: "chat" });

  expect(shownIn(conversation.snapshot(), ME).messages).toEqual(server.messages.slice(0, 2));
  expect(server.readSeq).toBe(0);
});
