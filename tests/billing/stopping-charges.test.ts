import { beforeAll, expect, test } from "vitest";
import { makeSeller } from "#tests/support/billing.ts";
import { block, leave, suspend } from "#tests/support/dealings.ts";
import { makeMember } from "#tests/support/members.ts";
import { standIn } from "#tests/support/stripe.ts";

let creator;

beforeAll(async () => {
  creator = await makeSeller();
});

test.concurrent.for([
  ["the fan deletes their account", (fan) => leave(fan)],
  ["the creator deletes theirs", (_, seller) => leave(seller)],
  ["the fan blocks the creator", (fan, seller) => block(fan, seller)],
  ["the creator blocks the fan", (fan, seller) => block(seller, fan)],
  ["the fan is suspended", (fan) => suspend(fan)],
  ["the creator is suspended", (_, seller) => suspend(seller)],
])("the charges stop, and no others, when %s", async ([what, act], { expect }) => {
  const seller = await makeSeller({ Only: "3" });
  const [fan, bystander] = await Promise.all([makeMember(seller), makeMember(creator)]);

  await act(fan, seller);

  await expect.poll(fan.renews).toBe(false);
  await standIn.age(fan.customer, 35);
  expect([await fan.paid(), await bystander.renews()]).toEqual([[300], true]);
  // Whoever is left keeps their record of the money.
  const books = what.startsWith("the creator deletes")
    ? fan.browser.get("/dashboard/purchase-history")
    : seller.browser.get("/dashboard/earnings");
  expect((await books).text).toContain("$3.00");
});

test("once a block is lifted, the fan can resume, and pays no day twice", async () => {
  const fan = await makeMember(creator);
  await block(fan, creator);
  await expect.poll(fan.renews).toBe(false);
  expect((await fan.browser.post(fan.plan, { intent: "resume" })).status).toBe(403);

  await fan.browser.submit("/dashboard/blocked", { personId: creator.id, turn: "off" });
  await fan.press("resume");

  expect([await fan.renews(), await fan.paid()]).toEqual([true, [499]]);
});
