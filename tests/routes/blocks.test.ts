import { expect, test } from "vitest";
import { Browser } from "#tests/support/browser.ts";
import { makeChat, makeUsers, messagesIn, send } from "#tests/support/chats.ts";
import { comment } from "#tests/support/comments.ts";
import { seedVideo, sql, supabaseAs } from "#tests/support/database.ts";
import { site } from "#tests/support/site.ts";

async function setBlock(blocker, { id }, turn = "on") {
  const browser = await Browser.signedInAs(blocker);
  return browser.submit(`/report/person/${id}`, { intent: "block", personId: id, turn });
}

const rpc = async (user, name, args) => (await supabaseAs(user)).rpc(name, args);
const follow = (fan, { id }) => rpc(fan, "set_following", { creator: id, is_on: true });
const notificationsOf = ({ id }) =>
  sql`select kind from notifications where recipient_id = ${id}`.values();

test("a block stops messages, comments, replies and follows both ways, until it is lifted", async () => {
  const { ann, bob, chat } = await makeChat();
  const elsewhere = await seedVideo(await site.makeUser());
  async function actsOf(actor, other) {
    const [video_id, comment_id] = [await seedVideo(other), await comment(other, elsewhere)];
    const acts = () => [
      rpc(actor, "send_message", { chat_id: chat, body: "Hi", client_id: crypto.randomUUID() }),
      rpc(actor, "post_comment", { video_id, body: "Hi" }),
      rpc(actor, "reply_to_comment", { comment_id, body: "Hi" }),
      follow(actor, other),
    ];
    return async () => (await Promise.all(acts())).map(({ error }) => error?.message);
  }
  const [byAnn, byBob] = await Promise.all([actsOf(ann, bob), actsOf(bob, ann)]);

  await setBlock(ann, bob);

  expect(await byBob()).toEqual([
    "You cannot message this person.",
    "You cannot comment on videos by this person.",
    "You cannot reply to this person.",
    "You cannot subscribe to this person.",
  ]);
  expect(await byAnn()).toEqual(Array(4).fill(expect.stringContaining("whom you have blocked")));

  await setBlock(ann, bob, "off");

  expect([...(await byAnn()), ...(await byBob())]).toEqual(Array(8).fill(undefined));
});

test("a blocked person cannot start a chat, or reword an earlier comment", async () => {
  const [ann, bob] = await makeUsers(2);
  const comment_id = await comment(bob, await seedVideo(ann));
  await setBlock(ann, bob);

  const chat = await site.api("POST /create-chat", bob, { otherUsername: ann.username });
  const edit = await rpc(bob, "edit_comment", { comment_id, body: "Worse" });

  expect([chat.status, edit.status]).toEqual([403, 403]);
  expect((await rpc(bob, "delete_comment", { comment_id })).error).toBeNull();
});

test("a block ends follows, notifications and mail, and leaves the conversation", async () => {
  const { ann, bob, chat } = await makeChat();
  await Promise.all([follow(ann, bob), follow(bob, ann), send(bob, chat, "Before", "once")]);
  expect(await notificationsOf(ann)).toEqual([["follower"]]);

  await setBlock(ann, bob);
  await comment(bob, await seedVideo(await site.makeUser()), `Look, @${ann.username}`);

  expect(await sql`select from follows where creator_id in (${ann.id}, ${bob.id})`).toHaveLength(0);
  expect([...(await notificationsOf(ann)), ...(await notificationsOf(bob))]).toEqual([]);
  expect(
    await sql`select from chat_members where chat_id = ${chat} and unmailed_since is not null`,
  ).toHaveLength(0);
  expect(await messagesIn(ann, chat)).toHaveLength(1);
  expect((await send(bob, chat, "Before", "once")).seq).toBe(1);
});

test("only the blocker sees the block, in a list where it can be lifted", async () => {
  const [ann, bob] = await makeUsers(2);
  await setBlock(ann, bob);
  const [hers, his] = await Promise.all([Browser.signedInAs(ann), Browser.signedInAs(bob)]);

  expect((await hers.get("/dashboard/blocked")).text).toContain(`Unblock ${bob.fullName}`);
  expect((await his.get(`/report/person/${ann.id}`)).text).toContain(`Block ${ann.fullName}`);

  const unblock = { intent: "block", personId: bob.id, turn: "off" };
  expect((await hers.submit("/dashboard/blocked", unblock)).text).toContain("blocked nobody");
});

test("a conversation tells the blocker why they cannot write, and the other nothing", async () => {
  const { ann, bob, chat } = await makeChat();
  await setBlock(ann, bob);
  const open = async (user) => (await Browser.signedInAs(user)).get(`/messages/${chat}`);
  const [hers, his] = await Promise.all([open(ann), open(bob)]);

  expect(hers.text).toContain("You have blocked this person");
  expect(hers.html).not.toContain('name="messageText"');
  expect(his.text).not.toContain("blocked");
  expect(his.html).toContain('name="messageText"');
});

test("nobody blocks themselves, or someone who does not exist", async () => {
  const ann = await site.makeUser();
  const block = (person) => rpc(ann, "set_block", { person, is_on: true });

  expect((await block(ann.id)).status).toBe(400);
  expect((await block(crypto.randomUUID())).status).toBe(404);
});
