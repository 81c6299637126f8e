import { beforeAll, expect, onTestFinished, test } from "vitest";
import { Browser } from "#tests/support/browser.ts";
import { seedVideo, sql } from "#tests/support/database.ts";
import { site, uniqueWord } from "#tests/support/site.ts";

const visitor = new Browser();
const search = (query) => visitor.get(`/search?${new URLSearchParams({ query })}`);

/** Its digits would be words of their own. */
const uniqueLetters = () => uniqueWord().replace(/\d/g, (digit) => "ghijklmnop"[digit]);

let creator;

beforeAll(async () => {
  creator = await site.makeUser("Zed");
});

async function isFound(query: string, field: "title" | "description", text: string) {
  const word = uniqueLetters();
  const id = await seedVideo(creator, { [field]: `${text} ${word}` });
  return (await search(`${query} ${word}`)).videoIds.includes(id);
}

const ALIKE = [
  ["antman", "Ant-Man fan edit"],
  ["shield", "Marvel S.H.I.E.L.D. recap"],
  ["S.H.I.E.L.D.", "Shield"],
  ["spider man", "Spiderman"],
  ["spider-man", "Spiderman"],
  ["iphone 15", "iPhone15"],
  ["iphone15", "iPhone 15"],
  ["15 pro", "iPhone15Pro"],
  ["احمد", "أحمد في البيت"],
  ["إسلام", "اسلام"],
  ["كيك", "کیک خانگی"],
  ["علی", "علي"],
  ["مدرسه", "مدرسة"],
  ["محمد", "مُحَمَّـــدٌ"],
  ["بيت", "البيت"],
  ["کتابخانه", "کتاب\u200cخانه"],
  ["کتاب\u200cخانه", "کتابخانه"],
  ["کتاب خانه", "کتاب\u200cخانه"],
  ["1403", "نوروز ۱۴۰۳"],
  ["٢٠٢٦", "2026"],
  ["lessons", "Piano lesson"],
  ["stories", "A story"],
  ["story", "Short stories"],
  ["cats", "My cat"],
  ["уроки", "Урок"],
];

const JOINED = [
  ["spiderman", "Spider Man"],
  ["iphone15pro", "iPhone 15 Pro"],
  ["عبدالله", "عبد الله"],
  ["ハリーポッター", "ハリー・ポッター"],
];

test.for(ALIKE)("%s finds %s, in a title and in a description", async ([query, text]) => {
  expect(await isFound(query, "title", text)).toBe(true);
  expect(await isFound(query, "description", text)).toBe(true);
});

test.for(JOINED)("%s finds the title %s", async ([query, title]) => {
  expect(await isFound(query, "title", title)).toBe(true);
});

test.for([
  ["these", "The sea"],
  ["cats", "Category"],
  ["a b", "Above"],
  ["c++", "Cooking"],
  ["iphone 15", "iPhone14"],
])("%s does not find %s", async ([query, title]) => {
  expect(await isFound(query, "title", title)).toBe(false);
});

test.for([
  ["احمد", "أحمد"],
  ["كريم", "کریم"],
  ["عبدالله", "عبد الله"],
  ["عبد الله", "عبدالله"],
  ["علیرضا", "علی\u200cرضا"],
  ["علی\u200cرضا", "علیرضا"],
  ["jean-luc", "Jean Luc"],
  ["maryann", "Mary Ann"],
  ["studio 54", "Studio54"],
  ["guitar lessons", "Guitar Lesson"],
])("%s finds the person %s", async ([query, name]) => {
  const word = uniqueLetters();
  await sql`
    insert into profiles (firebase_uid, username, full_name, created_at)
    values (${word}, ${word}, ${name}, '2001-01-01')`;

  expect((await search(`${query} ${word}`)).section("People").text).toContain(`@${word}`);
});

test("a creator's own library is searched with the same leeway", async () => {
  const word = uniqueLetters();
  const title = `Spider-Man lesson أحمد iPhone 15 ${word}`;
  const id = await seedVideo(creator, { title, visibility: "Private" });
  const browser = await Browser.signedInAs(creator);

  const query = `spiderman lessons احمد iphone15 ${word}`;
  const page = await browser.get(`/dashboard/content?${new URLSearchParams({ query })}`);

  expect(page.html).toContain(id);
});

test("the word as it was typed comes before its other forms", async () => {
  const word = uniqueLetters();
  const other = await seedVideo(creator, { title: `lesson ${word}` });
  const same = await seedVideo(creator, { title: `lessons ${word}` });

  expect((await search(`lessons ${word}`)).videoIds).toEqual([same, other]);
});

test("a creator's name or username with a word of the title finds their video alone", async () => {
  const [name, word] = [uniqueLetters(), uniqueLetters()];
  const author = await site.makeUser(`Jörn ${name}`);
  const id = await seedVideo(author, { title: `Baking ${word}` });
  await Promise.all([seedVideo(author), seedVideo(creator, { title: word })]);

  for (const query of [`${name} ${word}`, `${word} jorn`, `@${author.username} baking`])
    expect((await search(query)).videoIds, query).toEqual([id]);
});

test("a new name reaches all of a creator's videos, and the old one none", async () => {
  const [before, after] = [uniqueLetters(), uniqueLetters()];
  const author = await site.makeUser(before);
  onTestFinished(async () => void (await sql`delete from videos where creator_id = ${author.id}`));
  await sql`
    insert into videos (creator_id, title, visibility, status, duration_seconds, created_at, published_at)
    select ${author.id}, 'Many', 'Public', 'ready', 1, '2001-01-01', '2001-01-01' from generate_series(1, 101)`;

  await site.expectOk("PUT /update-user", author, { fullName: after, username: uniqueWord() });

  await expect.poll(async () => (await search(before)).videoIds).toEqual([]);
  expect((await search(after)).videoIds).toHaveLength(24);
});

test("a visitor's search for a title does not say that nothing was found, and is paged", async () => {
  const title = uniqueLetters();
  const ids = await Promise.all(Array.from({ length: 25 }, () => seedVideo(creator, { title })));

  const first = await search(title);
  const second = await visitor.get(first.next);

  expect(first.text).not.toContain("No users found");
  expect([...first.videoIds, ...second.videoIds].sort()).toEqual(ids.sort());
});

test("a search is served by the text indexes", async () => {
  const scans = await sql.begin(async (transaction) => {
    const count = () => transaction`
      select pg_stat_get_xact_numscans(name::regclass)::int as scans from unnest(array[
        'private.video_index_terms', 'private.people_index_terms', 'private.video_index', 'private.people_index'
      ]) name`;
    const before = await count();
    await transaction`select search_everything('zed spider-man lessons iphone15', 24)`;
    return (await count()).map(({ scans }, index) => scans > before[index].scans);
  });

  expect(scans).toEqual([true, true, false, false]);
});
