import { randomUUID } from "node:crypto";
import { parse } from "csv-parse/sync";
import { beforeAll, expect, test } from "vitest";
import { Browser } from "#tests/support/browser.ts";
import { foldStats } from "#tests/support/counts.ts";
import { seedVideo, sql } from "#tests/support/database.ts";
import { site } from "#tests/support/site.ts";

const TITLES = ["=1+1", "<b>", '{"a":1}', "null", "123", "开通, Тест"];

let creator, browser, ids;

const record = (video_id, daysAgo, figures) => sql`
  insert into private.stat_events ${sql({
    creator_id: creator.id,
    video_id,
    day: new Date(Date.now() - daysAgo * 86_400_000).toISOString().slice(0, 10),
    ...figures,
  })}`;

beforeAll(async () => {
  creator = await site.makeUser();
  browser = await Browser.signedInAs(creator);
  ids = await Promise.all(TITLES.map((title) => seedVideo(creator, { title })));

  await record(ids[0], 1, { views: 1200, watch_seconds: 3900, subscribers: 2, likes: 9 });
  await record(ids[1], 3, { views: 34, watch_seconds: 60, likes: -1 });
  await record(null, 2, { subscribers: -5 });
  await record(ids[0], 20, { views: 1000 });
  await record(ids[0], 400, { views: 7 });
  await foldStats();
});

const totalsOn = async (query) => {
  const { html } = await browser.get(`/dashboard/stats${query}`);
  return [...html.matchAll(/<\/h2><p[^>]*text-3xl[^>]*>([^<]+)/g)].map(([, total]) => total.trim());
};

const csv = async (query) =>
  parse((await browser.get(`/dashboard/stats.csv${query}`)).html, { columns: true });

test("the totals are those of the period, for all videos or for one", async () => {
  expect(await totalsOn("?days=7")).toEqual(["1,234", "1 h 6 min", "-3", "+8"]);
  expect(await totalsOn("?days=365")).toEqual(["2,234", "1 h 6 min", "-3", "+8"]);
  expect(await totalsOn(`?days=7&video=${ids[0]}`)).toEqual(["1,200", "1 h 5 min", "+2", "+9"]);
  expect(await totalsOn(`?video=${ids[2]}`)).toEqual(["0", "0 s", "0", "0"]);
  expect(await totalsOn("?days=-1&cursor=%00")).toEqual(await totalsOn("?days=28"));
});

test("each video is listed with its figures", async () => {
  const { text } = await browser.get("/dashboard/stats?days=7");

  expect(text).toContain("=1+11,2001 h 5 min+2+9");
  expect(text).toContain("<b>341 min0-1");
});

test("another's video is not found, and a visitor is sent to log in", async () => {
  const stranger = await Browser.signedInAs(await site.makeUser());

  for (const path of ["/dashboard/stats", "/dashboard/stats.csv"]) {
    for (const video of [ids[0], randomUUID(), "%00"]) {
      expect((await stranger.get(`${path}?video=${video}`)).status).toBe(404);
    }
    expect((await stranger.get(`${path}?by=video`)).html).not.toContain(ids[0]);
    expect((await new Browser().get(path)).location).toMatch(/^\/login/);
  }
});

test("the CSV by day has every day, and a loss stays a number", async () => {
  const rows = await csv("?days=7");

  expect(rows).toHaveLength(7);
  expect(rows.map((row) => row["Subscribers (net)"]).filter(Number)).toEqual(["-5", "2"]);
  expect(rows.map((row) => row["Likes (net)"]).filter(Number)).toEqual(["-1", "9"]);
  expect(rows.find((row) => row.Views === "1200")["Watch time (seconds)"]).toBe("3900");
});

test("titles stay text in a spreadsheet, which is told that the file is UTF-8", async () => {
  const response = await fetch(site.url("/dashboard/stats.csv?by=video"), {
    headers: { Cookie: browser.cookieHeader },
  });
  const bytes = Buffer.from(await response.arrayBuffer());
  const titles = parse(bytes, { bom: true, columns: true }).map(({ Title }) => Title);

  expect(response.headers.get("Content-Disposition")).toContain("stats-by-video-28-days.csv");
  expect([...bytes.subarray(0, 3)]).toEqual([0xef, 0xbb, 0xbf]);
  expect(titles.toSorted()).toEqual(["'=1+1", ...TITLES.slice(1)].toSorted());
  expect((await csv(`?video=${ids[0]}`))[0].Title).toBe("'=1+1");
});

test("the table pages, and the CSV holds every video once", async () => {
  const prolific = await site.makeUser();
  const own = await Browser.signedInAs(prolific);
  await sql`
    insert into public.videos (creator_id, title, status, error)
    select ${prolific.id}, 'Take ' || take, 'failed', 'It is only a row' from generate_series(1, 503) take`;

  const first = await own.get("/dashboard/stats?days=7");
  const second = await own.get(first.next);
  const rows = parse((await own.get("/dashboard/stats.csv?by=video")).html, { columns: true });

  const shown = [first, second].flatMap(({ html }) => html.match(/(?<=>)Take \d+/g));
  expect(shown).toEqual(rows.slice(0, 40).map(({ Title }) => Title));
  expect(new Set(rows.map(({ Title }) => Title)).size).toBe(503);
  expect(rows).toHaveLength(503);
});
