import { beforeAll, expect, test } from "vitest";
import { toRichText } from "#app/features/videos/rich-text.server.ts";
import { withBrowser } from "#tests/support/billing.ts";
import { Browser } from "#tests/support/browser.ts";
import { seedVideo, sql } from "#tests/support/database.ts";
import { block } from "#tests/support/dealings.ts";
import { site, uniqueWord } from "#tests/support/site.ts";

const visitor = new Browser();

let creator;

beforeAll(async () => {
  creator = await withBrowser();
});

test.for([
  "#کتاب\u200cخانه",
  "#col·lecció",
  "#نوروز۱۴۰۳",
  "#ハリー・ポッター",
  "＃東京２０２０",
  "#תנ״ך",
  "#İstanbul",
  "#ΟΔΟΣ",
])("%s is one link, and its topic has the video", async (hashtag) => {
  const id = await seedVideo(creator, { description: `❤️${hashtag}·\u200c1️⃣` });

  const topic = (await visitor.get(`/content?id=${id}`)).linkTo(hashtag);

  expect((await visitor.get(topic)).videoIds).toContain(id);
});

test("the page and the database agree on every character that may be in a hashtag", async () => {
  const rows = await sql`
    select chr(code), (select array_agg(topic) from private.topics_in('#a' || chr(code) || 'b') topic) <> '{a}'
    from generate_series(1, 65535) code
    where case when code between 55296 and 57343 then false else unicode_assigned(chr(code)) end
      -- Han, Hangul and the private area are each alike throughout.
      and code not between 13400 and 40900 and code not between 44100 and 63700`.values();

  const differing = rows.filter(
    ([character, isInside]) => (toRichText(`#a${character}b`)[0].text !== "#a") !== isInside,
  );
  expect(differing).toEqual([]);
});

test("a mention is a link only to someone who exists, and not across a block", async () => {
  const [friend, foe] = await Promise.all([site.makeUser(), withBrowser()]);
  const oldName = friend.username;
  await site.expectOk("PUT /update-user", friend, { username: uniqueWord(), fullName: "Friend" });
  await block(foe, creator);
  const linked = `@${oldName.toUpperCase()}`;
  const text = `@${uniqueWord()} ${linked} @${foe.username}`;
  const id = await seedVideo(creator, { title: text, description: text });
  await site.expectOk("POST /post-comment", creator, { videoId: id, comment: text });
  await sql`update profiles set description = ${text} where id = ${creator.id}`;

  for (const [path, places] of [
    [`/content?id=${id}`, 3],
    [`/user/${creator.username}`, 1],
  ]) {
    const page = await visitor.get(path);
    expect(page.text).toContain(text);
    const links = page.html.match(/(?<=<a [^>]*>)@\w+/g);
    expect(links.filter((name) => name !== `@${creator.username}`)).toEqual(
      Array(places).fill(linked),
    );
  }
});

test("a feed's links end where the page's do", async () => {
  const author = await site.makeUser();
  await seedVideo(author, { description: "<「example.org/a?b&c」" });

  expect((await visitor.get(`/feeds/${author.username}.xml`)).text).toContain(
    '&lt;「<a href="https://example.org/a?b&amp;c">example.org/a?b&amp;c</a>」',
  );
});
