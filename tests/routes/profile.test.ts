import { beforeAll, expect, test } from "vitest";
import { Browser } from "#tests/support/browser.ts";
import { pictureFile } from "#tests/support/pictures.ts";
import { ROUTES } from "#tests/support/routes.ts";
import { site, uniqueWord } from "#tests/support/site.ts";

const PATH = "/dashboard/profile";
const ROUTE_NAMES = ROUTES.map(({ id }) => id.split(/[/.]/)[1].replace(/_$/, ""))
  // An escaped dot, as in the web manifest's name, makes a path that no username can be.
  .filter((name) => /^[a-z]\w*$/.test(name));

let ann;
let browser;

beforeAll(async () => {
  ann = await site.makeUser();
  browser = await Browser.signedInAs(ann);
});

const form = (changes) => ({ fullName: ann.fullName, username: ann.username, ...changes });
const stored = () => site.expectOk(`GET /get-user-from-uid/${ann.uid}`, ann);

test("a saved profile shows on the creator's page, under the username in any case", async () => {
  const username = uniqueWord();
  const changes = { fullName: "<b>Ann</b>", username: ` ${username} `, description: "I film." };

  const page = await browser.submit(
    PATH,
    form({ ...changes, profilePicture: await pictureFile() }),
  );

  expect(page.text).toContain("Profile updated successfully");
  const creatorPage = await new Browser().get(`/user/${username.toUpperCase()}`);
  expect(creatorPage.text).toMatch(/<b>Ann<\/b>.*I film\./);
  expect(creatorPage.html).toContain((await stored()).profilePictureUrl);
  expect(creatorPage.html).not.toContain(ann.email);
});

test("an emptied description is removed, and an untouched picture stays", async () => {
  await browser.submit(PATH, form({ description: "Old", profilePicture: await pictureFile() }));
  const { profilePictureUrl } = await stored();

  await browser.submit(PATH, form({ description: "", profilePicture: new File([], "") }));

  expect(await stored()).toMatchObject({ description: "", profilePictureUrl });
});

test("a picture can be removed, and its file goes too", async () => {
  const page = await browser.submit(PATH, form({ profilePicture: await pictureFile() }));
  const { profilePictureUrl } = await stored();
  expect(page.text).toContain("Remove Picture");

  const after = await browser.submit(PATH, { intent: "remove-picture" });

  expect(after.text).not.toContain("Remove Picture");
  expect((await stored()).profilePictureUrl).toBeNull();
  await expect.poll(async () => (await fetch(profilePictureUrl)).ok).toBe(false);
});

test.for([...new Set(ROUTE_NAMES), "assets", "healthz", "search", "Dashboard"])(
  "the username %s is refused, since it is a route",
  async (username) => {
    const page = await browser.post(PATH, form({ username }));

    expect(page.errorAt("username")).toBe("That username is reserved");
  },
);

test("a username that is taken in another case is refused, and nothing changes", async () => {
  const username = (await site.makeUser()).username.toUpperCase();
  const before = await stored();

  const changes = { username, fullName: "Typed", profilePicture: await pictureFile() };
  const page = await browser.post(PATH, changes);

  expect(page.status).toBe(409);
  expect(page.errorAt("username")).toBe("That username is taken");
  expect([page.valueOf("fullName"), page.valueOf("username")]).toEqual(["Typed", username]);
  expect(await stored()).toEqual(before);
});

test.for([
  ["fullName", " ", "Full name and username are required"],
  ["fullName", "\u0085", "Full name and username are required"],
  ["username", "", "Full name and username are required"],
  ["username", "ab", "Username must be at least 3 characters"],
  ["username", "ann lee", "Username can have only the letters a to z, digits and _"],
  ["description", "a\0b", "Description must not contain a NUL character"],
])("%s %j is refused at the field", async ([field, value, message]) => {
  const page = await browser.post(PATH, form({ [field]: value }));

  expect(page.status).toBe(400);
  expect(page.errorAt(field)).toBe(message);
});

test.for([
  ["is not a picture", "Some notes", "The file is not a picture."],
  ["is empty", "", "The file is empty"],
  ["is too large", Buffer.alloc(6 * 2 ** 20), "Picture file size must be less than 5MB"],
])("a file that %s changes nothing, and the text is kept", async ([, content, message]) => {
  const before = await stored();
  const profilePicture = new File([content], "picture.png");

  const page = await browser.post(PATH, { profilePicture, ...form({ description: "Typed" }) });

  expect(page.errorAt("profilePicture")).toContain(message);
  expect(page.valueOf("description")).toBe("Typed");
  expect(await stored()).toEqual(before);
});
