import { setTimeout as sleep } from "node:timers/promises";
import { goLive, setUpStream, untilRecorded } from "#tests/support/streams.ts";
import { CLIP, watchPage } from "./cast.ts";

const say = ({ browser }, { page }, line: string) =>
  browser.post(page, { intent: "chat-say", line });

/** Ann has one stream recorded and one to come, and is live in a third, which began as a rehearsal. */
export async function stream({ ann, bob }, tierId: string) {
  const past = await goLive(ann, { title: "Regatta" }, CLIP);
  await sleep(3000);
  await past.press("end");
  await untilRecorded(ann, past.id);

  const publishAt = new Date(Date.now() + 3 * 86_400_000).toISOString().slice(0, 16);
  const forMembers = { audience: "members", tierId, publishAt, timeZone: "UTC" };
  const coming = await setUpStream(ann, { title: "Night sail", ...forMembers });
  await say(bob, coming, "Cannot wait");

  const present = await goLive(ann, { title: "Launch", visibility: "Private" }, CLIP);
  await say(ann, present, "Sound check");
  await sleep(6000);
  await present.press("open");
  await say(bob, present, "Here at last");
  await sleep(6000);

  const sights = [
    { call: `GET /get-media-with-id/${past.id}` },
    { who: "bob", page: watchPage(coming.id), has: ["Night sail", "Cannot wait"] },
    { page: watchPage(coming.id), has: ["Night sail"], lacks: ["Cannot wait"] },
    { who: "ann", page: "/dashboard/live", has: ["Night sail"] },
    { who: "bob", page: "/notifications", has: ["Launch"] },
  ];
  const names = { comingStream: coming.id, streamAddress: coming.address, endedStream: present.id };
  return { names, sights, present };
}
