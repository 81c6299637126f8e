import { expect } from "@playwright/test";
import { site, uniqueWord } from "#tests/support/site.ts";
import { PHONE, link, test, visit } from "./support/fixtures.ts";

let word, creator, video;

test.beforeAll(async () => {
  word = uniqueWord();
  creator = await site.makeUser(`Ann ${word}`);
  video = await site.makeVideo(creator, { title: `Spider-Man ${word}` });
});

for (const javaScriptEnabled of [true, false]) {
  test.describe(javaScriptEnabled ? "with JavaScript" : "without JavaScript", () => {
    test.use({ javaScriptEnabled });

    test("the header finds people and videos for a visitor, on a desktop and a phone", async ({
      page,
    }) => {
      const box = page.getByRole("searchbox");
      const person = page.getByRole("list", { name: "People" });
      const hit = page.getByRole("main").getByRole("link", { name: video.title });
      const goHome = () => (javaScriptEnabled ? visit(page, "/") : page.goto("/"));

      await goHome();
      await box.fill(word);
      await box.press("Enter");
      await expect(person).toContainText(creator.fullName);
      await expect(hit).toBeVisible();
      await expect(box).toHaveValue(word);

      await page.setViewportSize(PHONE);
      await goHome();
      await link(page, "Search").click();
      await expect(page.getByText("Start typing to search")).toBeVisible();
      await box.fill(`spiderman ${word}`);
      // With a script, the hits come as the viewer types.
      if (!javaScriptEnabled) await box.press("Enter");
      await hit.click();
      await expect(page).toHaveURL(`/content?id=${video._id}`);
      await page.goBack();
      await expect(hit).toBeVisible();
    });
  });
}
