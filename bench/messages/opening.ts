import type { Product } from "#bench/product.ts";
import { type Figure, ratio } from "#bench/report.ts";
import { percentile, secondsFor } from "#bench/timing.ts";
import { createChat, logIn, signUp } from "#bench/users.ts";
import { fillChat } from "./chats.ts";

const SHORT = 100;
const LONG = 100_000;
const WARM_UP_ROUNDS = 20;
const ROUNDS = 200;
const TARGET = 1.5;

/** Makes a chat, and gives the function that loads its page. */
async function prepareChat(product: Product, cookie: string, length: number) {
  const { settings, user } = product;
  const chatId = await createChat(settings, user, await signUp(settings, "Pen Pal"));
  await fillChat(product, chatId, length);
  // Not the last message, which the list of chats shows too.
  const expected = `Message ${length - 1} of ${length}`;

  return async () => {
    const response = await fetch(`${settings.SITE_URL}/messages/${chatId}`, {
      headers: { cookie },
    });
    const page = await response.text();
    if (!page.includes(expected))
      throw new Error(`A chat's page (${response.status}) lacks "${expected}".`);
  };
}

/** The two chats take turns, so that other load falls on both alike. */
export async function measureOpening(product: Product, signal: AbortSignal): Promise<Figure> {
  const cookie = await logIn(product.settings, product.user);
  const openShort = await prepareChat(product, cookie, SHORT);
  const openLong = await prepareChat(product, cookie, LONG);

  const short: number[] = [];
  const long: number[] = [];
  for (let round = 0; round < WARM_UP_ROUNDS + ROUNDS; round++) {
    signal.throwIfAborted();
    short.push(await secondsFor(openShort));
    long.push(await secondsFor(openLong));
  }

  const median = (seconds: number[]) => percentile(seconds.slice(WARM_UP_ROUNDS), 50);
  return ratio(
    "Opening 100,000 messages, median",
    { ours: median(long), bare: median(short) },
    TARGET,
  );
}
