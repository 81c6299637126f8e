import type { Page } from "@playwright/test";
import { bookPaid, makeHost, startIn } from "#tests/support/calls.ts";
import type { walkForms } from "./form-walk.ts";

/** Puts a call before the moderators, and gives its fan. */
export async function contestCall() {
  const host = await makeHost();
  const fan = await bookPaid(host);
  await startIn(fan.callId, "-1 hour");
  await fan.browser.submit(fan.path, { intent: "no-show" });
  await host.browser.submit(fan.path, { intent: "contest", statement: "I was there" });
  return fan;
}

/** A step of the walk through every form, for a moderator. */
export async function decideContestedCall(
  page: Page,
  { open, send }: ReturnType<typeof walkForms>,
) {
  const fan = await contestCall();

  await open("/moderation/calls");
  const call = page.getByRole("article").filter({ hasText: fan.username });
  await call.getByLabel("The creator came").check();
  await call.getByLabel("Reason").fill("They were there");
  const decide = call.getByRole("button", { name: "Decide" });
  await send(decide, () => decide.click(), "Both sides have been told");
}
