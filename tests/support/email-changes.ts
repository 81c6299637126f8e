import type { Person } from "./billing.ts";
import { PASSWORD, site } from "./site.ts";

export const CHANGE_EMAIL = "/dashboard/change-email";

export async function verifyEmail({ browser, email }: Person) {
  await browser.submit("/dashboard/profile", { intent: "verify" });
  await browser.submit(await site.emailedLink(email, "verifyEmail"));
}

/** Gives the link that the new address is sent. */
export async function askToChangeEmail({ browser }: Person, email: string) {
  await browser.submit(CHANGE_EMAIL, { email, password: PASSWORD });
  return site.emailedLink(email, "verifyAndChangeEmail");
}
