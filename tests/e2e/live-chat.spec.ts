import { expect, type Page } from "@playwright/test";
import postgres from "postgres";
import { withBrowser } from "#tests/support/billing.ts";
import { setUpStream } from "#tests/support/streams.ts";
import { field, link, logIn, PHONE, test, visit } from "./support/fixtures.ts";

const sql = postgres(process.env.DATABASE_URL, { idle_timeout: 1 });

const chatOf = (page: Page) => page.getByRole("log");

test("quick lines are sent in order and once each, and slow mode counts down to the next", async ({
  page,
  user,
}) => {
  const { id } = await setUpStream(await withBrowser(), { visibility: "Unlisted" });
  const stored = async () =>
    (await sql`select body from stream_lines where author_id = ${user.id} order by created_at`).map(
      ({ body }) => body,
    );
  async function type(...lines: string[]) {
    for (const line of lines) await page.keyboard.type(`${line}\n`);
  }
  await visit(page, `/content?id=${id}`);
  await field(page, "Chat message").focus();

  // The first is stored, and its answer is lost only when all have been typed.
  const typed = Promise.withResolvers();
  const loseAnswer = async (route) => {
    await Promise.all([route.fetch(), typed.promise]);
    await route.abort();
  };
  await page.route("**/say", loseAnswer, { times: 1 });
  await type("lol", "gg", "wow");
  await expect(field(page, "Chat message")).toHaveValue("");
  typed.resolve(undefined);
  await expect(chatOf(page)).toContainText(/lol.*gg.*wow/);
  expect(await stored()).toEqual(["lol", "gg", "wow"]);

  await sql`update streams set slow_seconds = 15 where video_id = ${id}`;
  await type("one", "two");
  const secondsLeft = async () => parseInt(await page.getByRole("timer").innerText());
  const atFirst = await secondsLeft();
  await expect.poll(secondsLeft).toBeLessThan(atFirst);
  await sql`update streams set slow_seconds = 0 where video_id = ${id}`;
  await expect(chatOf(page)).toContainText(/one.*two/);
});

test("the chat scrolls back to its first line, and stands still until its reader returns", async ({
  page,
}) => {
  const creator = await withBrowser();
  const { id, press } = await setUpStream(creator, { visibility: "Unlisted" });
  await sql`
    insert into stream_lines (video_id, author_id, body, created_at)
    select ${id}, ${creator.id}, 'Line ' || number, now() + number * interval '1 ms'
    from generate_series(1, 120) number`;
  await visit(page, `/content?id=${id}`);
  const lines = chatOf(page).getByRole("listitem");

  for (const [top, count] of [
    ["Line 71", 100],
    ["Line 21", 120],
  ] as const) {
    await chatOf(page).evaluate((log) => log.scrollTo({ top: -log.scrollHeight }));
    await expect(lines).toHaveCount(count);
    await expect(page.getByText(top, { exact: true })).toBeInViewport();
  }
  await press("chat-say", { line: "Just now" });
  await page.waitForResponse(
    async (answer) => answer.url().endsWith(id) && (await answer.text()).includes("Just now"),
  );
  await expect(page.getByText("Line 21", { exact: true })).toBeInViewport();

  await link(page, "Newest messages").click();
  await expect(page.getByText("Just now", { exact: true })).toBeInViewport();
});

/** Live in the database alone. */
async function seedLiveStream(creator: Awaited<ReturnType<typeof withBrowser>>) {
  const stream = await setUpStream(creator, { visibility: "Unlisted" });
  await sql`update streams set started_at = now(), seen_at = now() + interval '1 hour' where video_id = ${stream.id}`;
  const remove = async () => void (await sql`delete from videos where id = ${stream.id}`);
  return { ...stream, [Symbol.asyncDispose]: remove };
}

test("on a phone without JavaScript, the player does not cover the top of the chat", async ({
  browser,
}) => {
  const creator = await withBrowser();
  await using stream = await seedLiveStream(creator);
  const page = await browser.newPage({ viewport: PHONE, javaScriptEnabled: false });
  await logIn(page, creator);

  for (const path of [stream.page, stream.studio]) {
    await page.goto(`${path}#chat`);
    const heading = page.getByRole("heading", { name: "Live chat" });
    const [player, chat] = [
      await page.locator(".player").boundingBox(),
      await heading.boundingBox(),
    ];
    expect(player.y + player.height).toBeLessThan(chat.y);
  }
  await page.goto("/live");
  await expect(link(page, "Refresh")).toBeVisible();
});

test("an open studio shows a moderator's reason, and that the stream is now Private", async ({
  page,
  user,
}) => {
  await using stream = await seedLiveStream(await withBrowser(user));
  await visit(page, stream.studio);
  await sql.begin(async (together) => {
    await together`select private.take_down_video(${stream.id}, 'A pirated film')`;
    await together`select private.end_stream(${stream.id}, 'A moderator ended it.')`;
    // As while a long recording is being stored.
    await together`
      update graphile_worker._private_jobs set run_at = now() + interval '30 s' where payload ->> 'videoId' = ${stream.id}`;
  });

  await expect(page.getByText("A pirated film")).toBeVisible();
  await expect(page.getByText("Private", { exact: true })).toBeVisible();
  await expect(page).toHaveURL(stream.studio);
});
