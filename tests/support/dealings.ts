// The ways in which two people's dealings end, each through the site's forms.
import type { Person } from "./billing.ts";
import { makeModerator } from "./moderators.ts";
import { PASSWORD, type User } from "./site.ts";

export const leave = ({ browser }: Person) =>
  browser.submit("/dashboard/delete-account", { password: PASSWORD });

export const block = ({ browser }: Person, { id }: Pick<User, "id">, turn = "on") =>
  browser.submit("/dashboard/blocked", { personId: id, turn });

export async function suspend({ username }: User) {
  const { browser } = await makeModerator();
  return browser.submit(`/moderation/people/${username}`, { intent: "suspend", reason: "Spam" });
}
