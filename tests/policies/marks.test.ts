import { beforeAll, expect, test } from "vitest";
import { seedUser, seedVideo, sql, supabaseAs } from "#tests/support/database.ts";

let creator, fan;
let asCreator, asFan, asVisitor;

beforeAll(async () => {
  [creator, fan] = await Promise.all([seedUser(), seedUser()]);
  [asCreator, asFan, asVisitor] = await Promise.all([creator, fan, null].map(supabaseAs));
});

const marksOf = (db, id) => db.from("marks").select("kind").eq("video_id", id);

test("marks are read and removed by their maker alone", async () => {
  const id = await seedVideo(creator);
  await asFan.from("marks").insert({ video_id: id, kind: "saved" });
  await asCreator.from("marks").delete().eq("video_id", id);

  expect((await marksOf(asFan, id)).data).toEqual([{ kind: "saved" }]);
  expect((await marksOf(asCreator, id)).data).toEqual([]);
  expect((await marksOf(asVisitor, id)).error.code).toBe("42501");
});

test("nobody marks a Private video, marks for another, or turns a save into a like", async () => {
  const [id, hidden] = [
    await seedVideo(creator),
    await seedVideo(creator, { visibility: "Private" }),
  ];
  await asFan.from("marks").insert({ video_id: id, kind: "saved" });

  const answers = await Promise.all([
    asFan.from("marks").insert({ video_id: hidden, kind: "liked" }),
    asFan.from("marks").insert({ video_id: id, kind: "liked", profile_id: creator.id }),
    asFan.from("marks").update({ kind: "liked" }).eq("video_id", id),
  ]);

  expect(answers.map(({ error }) => error?.code)).toEqual(["42501", "42501", "42501"]);
});

test("a like goes with its maker's account", async () => {
  const [id, leaver] = [await seedVideo(creator), await seedUser()];
  const likes = async () =>
    (await sql`select private.marks_json(${id}) as marks`)[0].marks.likeCount;

  await (await supabaseAs(leaver)).from("marks").insert({ video_id: id, kind: "liked" });
  expect(await likes()).toBe(1);
  await sql`delete from public.profiles where id = ${leaver.id}`;
  expect(await likes()).toBe(0);
});

test("a video's days are its creator's alone", async () => {
  const video = await seedVideo(creator);
  const daysFor = (db) => db.rpc("get_daily_stats", { days: 100_000, video });

  expect((await daysFor(asCreator)).data.days).toHaveLength(365);
  expect((await daysFor(asFan)).data).toBeNull();
  expect((await daysFor(asVisitor)).error.code).toBe("42501");
});
