import { beforeAll, describe, expect, test } from "vitest";
import { makeSeller, type Seller } from "#tests/support/billing.ts";
import { openDiary } from "#tests/support/calls.ts";
import { comment } from "#tests/support/comments.ts";
import { seedVideo } from "#tests/support/database.ts";
import { openForm, side } from "#tests/support/edit-forms.ts";
import { pictureFile } from "#tests/support/pictures.ts";
import { seedWaitingStream } from "#tests/support/seeded-streams.ts";

const NOT_SAVED = "Not saved: this has changed since you opened the page";
const dayIn = (days) => new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10);

let ann: Seller;

beforeAll(async () => {
  ann = await makeSeller({ Basic: "4.99" });
  await openDiary(ann);
  await ann.browser.submit("/dashboard/rate-app", { stars: "3" });
});

const savedAt = async (path) => JSON.parse((await ann.browser.get(path)).valueOf("loaded"));

const FORMS = [
  {
    name: "a video",
    find: async () => [`/dashboard/content/${await seedVideo(ann)}`, { intent: "save" }],
    text: "description",
    other: { title: "Renamed" },
  },
  {
    name: "the profile",
    find: () => ["/dashboard/profile"],
    text: "description",
    other: { fullName: "Renamed" },
  },
  {
    name: "a tier",
    find: () => [`/dashboard/memberships/${ann.basic.id}`, { intent: "tier" }],
    text: "features",
    other: { price: "5.50" },
  },
  {
    name: "the hours",
    find: () => ["/dashboard/calls/availability", { intent: "availability" }],
    text: "link",
    other: { isOpen: false, sunday: "" },
  },
  {
    name: "a rating",
    find: () => ["/dashboard/rate-app"],
    text: "feedback",
    other: { stars: "5" },
  },
];

describe.for(FORMS)("the form of $name", ({ find, text, other }) => {
  const words = (word) => `https://example.com/${word}`;

  async function twoTabs() {
    const [path, hidden] = (await find()) as [string, Record<string, string>];
    const open = () => openForm(ann.browser, path, hidden);
    return { path, older: await open(), newer: await open() };
  }

  test("saves from an older tab only what was changed there", async () => {
    const { path, older, newer } = await twoTabs();
    await newer({ [text]: words("newer") });

    expect((await older(other)).status).toBe(303);

    expect(await savedAt(path)).toMatchObject({ ...other, [text]: words("newer") });
  });

  test("shows both texts when two changes meet, and saves the second on being asked again", async () => {
    const { path, older, newer } = await twoTabs();
    await newer({ [text]: words("theirs") });

    const page = await older({ [text]: words("mine") });

    expect([page.status, page.valueOf(text)]).toEqual([409, words("mine")]);
    expect(page.text).toMatch(new RegExp(`${NOT_SAVED}.* is now:${words("theirs")}`));
    expect((await savedAt(path))[text]).toBe(words("theirs"));

    await older({ [text]: words("mine") });
    expect((await savedAt(path))[text]).toBe(words("mine"));
  });
});

test("a box ticked in one tab of Settings stays when another tab saves", async () => {
  const open = () => openForm(ann.browser, "/dashboard/settings", { intent: "notifications" });
  const [older, newer] = [await open(), await open()];
  await newer({ email: false });

  await older({ reply: false });

  expect(await savedAt("/dashboard/settings")).toMatchObject({
    email: false,
    reply: false,
    comment: true,
  });
});

test("two edits of a comment meet, and neither is lost", async () => {
  const video = await seedVideo(ann);
  const commentId = await comment(ann, video, "First");
  const path = `/content?id=${video}&form=edit-${commentId}`;
  const open = () => openForm(ann.browser, path, { intent: "comment-edit", commentId });
  const [older, newer] = [await open(), await open()];
  await newer({ comment: "Theirs" });

  const page = await older({ comment: "Mine" });

  expect(page.status).toBe(409);
  expect(page.text).toMatch(/Your comment is now:Theirs.*Mine/);
  await older({ comment: "Mine" });
  expect(await savedAt(path)).toEqual({ comment: "Mine" });
});

test("an older tab of the studio does not wipe a stream's time, nor replace it unasked", async () => {
  const path = `/dashboard/live/${await seedWaitingStream(ann)}`;
  const open = () => openForm(ann.browser, path, { intent: "time" });
  const [older, newer] = [await open(), await open()];
  const time = { publishAt: `${dayIn(3)}T09:00`, timeZone: "Asia/Tokyo" };
  await newer(time);

  expect((await older({ timeZone: "Europe/Paris" })).status).toBe(303);
  const page = await older({ publishAt: `${dayIn(4)}T09:00` });

  expect(page.text).toContain(`The time is now:${dayIn(3)} 09:00 (Asia/Tokyo)`);
  expect(await savedAt(path)).toEqual(time);
});

test("the same change made twice is no conflict, whatever its line breaks", async () => {
  const save = await openForm(ann.browser, `/dashboard/content/${await seedVideo(ann)}`, {
    intent: "save",
  });
  await save({ description: "One\r\nTwo " });

  expect((await save({ description: "One\r\nTwo " })).status).toBe(303);
});

test("a refusal in between does not make an older tab forget what it was loaded with", async () => {
  const path = `/dashboard/content/${await seedVideo(ann)}`;
  const open = () => openForm(ann.browser, path, { intent: "save" });
  const [older, newer] = [await open(), await open()];
  await newer({ description: "Newer" });

  expect((await older({ title: " " })).status).toBe(400);
  await older({ title: "Mended" });

  expect(await savedAt(path)).toMatchObject({ title: "Mended", description: "Newer" });
});

test.for(["", "null", "[1]", '{"title":{}}', "{"])(
  "%j as the loaded values is passed over",
  async (loaded) => {
    const path = `/dashboard/content/${await seedVideo(ann)}`;

    await ann.browser.submit(path, { intent: "save", title: "New", visibility: "Public", loaded });

    expect((await savedAt(path)).title).toBe("New");
  },
);

test("Remove Picture keeps what is typed in the profile, and names the file to choose again", async () => {
  const send = await openForm(ann.browser, "/dashboard/profile");
  const profilePicture = new File([await pictureFile()], "me.png");

  const page = await send({
    description: "Typed",
    profilePicture,
    ...side({ intent: "remove-picture" }),
  });

  expect(page.valueOf("description")).toBe("Typed");
  expect(page.text).toMatch(/Choose me\.png again.*Your picture is removed/);
});

test("Replace Address keeps the hours that are typed", async () => {
  const send = await openForm(ann.browser, "/dashboard/calls/availability", {
    intent: "availability",
  });

  const page = await send({ monday: "07:00-08:00", ...side({ intent: "new-feed" }) });

  expect(page.valueOf("monday")).toBe("07:00-08:00");
  expect(page.text).toContain("The old address no longer works");
});

test("Replace Address works again on the form that comes back with its typing", async () => {
  const send = await openForm(ann.browser, "/dashboard/calls/availability");
  const replace = (clientId: string) =>
    send({ monday: "06:00-07:00", clientId, ...side({ intent: "new-feed" }) });
  const feedOn = ({ html }) => /feeds\/calls\/[\w-]+/.exec(html)[0];

  const first = await replace("first");
  const second = await replace(first.valueOf("clientId"));

  expect(feedOn(second)).not.toBe(feedOn(first));
});
