import { buy, join, makeSeller } from "#tests/support/billing.ts";
import { PASSWORD } from "#tests/support/site.ts";
import { makePerson, makeVideo, sql, watchPage } from "./cast.ts";
import { sell } from "./paying.ts";

async function report(reporter, kind: string, subject: string, note = ""): Promise<string> {
  await reporter.browser.submit(`/report/${kind}/${subject}`, {
    intent: "report",
    reason: "spam",
    note,
  });
  return (await sql`select id from reports where subject_id = ${subject}`)[0].id;
}

/** Eve is blocked and reported, Sam is suspended, and Gus has deleted his account. Fay paid those two. */
export async function moderate({ ann, cat, eve, fay, sam, mod }, video: string) {
  const decide = (intent: string, reportId: string, reason = "") =>
    mod.browser.submit("/moderation?index", { intent, reportId, reason });

  const chat = await eve.call("start_chat", { other_username: cat.username });
  const say = (body: string) => eve.call("send_message", { chat_id: chat, body, client_id: body });
  await say("Removed words");
  await say("Reported words");
  const [removed, reported] =
    await sql`select id from messages where chat_id = ${chat} order by seq`;
  await decide("take-down", await report(cat, "message", removed.id), "Rude");
  const openReport = await report(cat, "message", reported.id, "She will not stop");
  await cat.call("set_block", { person: eve.id, is_on: true });

  const comment = await eve.call("post_comment", { video_id: video, body: "Cheap watches" });
  await decide("take-down", await report(ann, "comment", comment.id), "An advert");
  await decide("dismiss", await report(eve, "person", cat.id));
  const takenDown = await makeVideo(eve, { title: "Pirated" });
  await decide("take-down", await report(ann, "video", takenDown), "Not hers");

  const suspended = await makeSeller({ Crew: "6" }, sam);
  const withheld = await sell(sam, "Withheld", { audience: "buyers", price: "7" });
  await join(fay, suspended);
  await buy(fay, withheld);
  await mod.browser.submit(`/moderation/people/${sam.username}`, {
    intent: "suspend",
    reason: "Fraud",
  });

  const gus = await makePerson("Gus Gone");
  await join(fay, await makeSeller({ Club: "8" }, gus));
  const gusChat = await gus.call("start_chat", { other_username: fay.username });
  await gus.call("send_message", { chat_id: gusChat, body: "Goodbye", client_id: "last" });
  await fay.call("send_message", { chat_id: gusChat, body: "Do stay", client_id: "plea" });
  await gus.browser.submit("/dashboard/delete-account", { password: PASSWORD });

  const invited = await mod.browser.post("/moderation/invitations", { note: "For Ivy" });
  const [invitation] = /\/signup\?invitation=\w{32}/.exec(invited.text);

  const sights = [
    { who: "cat", page: "/dashboard/blocked", has: ["Eve Rude"] },
    {
      who: "cat",
      page: `/messages/${chat}`,
      has: ["Removed by a moderator"],
      lacks: ["Removed words"],
    },
    { who: "mod", page: "/moderation", has: ["Reported words", "She will not stop"] },
    { who: "mod", page: "/moderation/log", has: ["Rude", "An advert", "Not hers", "Fraud"] },
    { who: "mod", page: `/moderation/people/${sam.username}`, has: ["Fraud"] },
    { who: "mod", page: "/moderation/invitations", has: ["For Ivy"] },
    { who: "ann", page: "/moderation" },
    { page: watchPage(video), lacks: ["Cheap watches"] },
    { page: watchPage(takenDown) },
    { page: watchPage(withheld) },
    { who: "eve", page: `/dashboard/content/${takenDown}`, has: ["Not hers"] },
    { who: "eve", page: "/notifications", has: ["Pirated"] },
    { who: "fay", page: `/messages/${gusChat}`, has: ["Do stay"], lacks: ["Gus Gone"] },
    { who: "fay", page: "/dashboard/purchase-history", has: ["Crew", "Club", "Withheld"] },
    { page: `/user/${gus.username}` },
  ];
  return { names: { blockedChat: chat, openReport, takenDown, withheld, invitation }, sights };
}
