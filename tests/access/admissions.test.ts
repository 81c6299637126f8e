import { beforeAll, expect, test } from "vitest";
import { clientOf } from "./requests.ts";
import { ADMIT, ADMITTED, READ, TURNED_AWAY } from "./tables/admissions.ts";
import { ACTORS, ANYONE, NOBODY, OWNER, makeWorld } from "./world.ts";

let world;
let clients;

beforeAll(async () => {
  world = await makeWorld();
  clients = await Promise.all(ACTORS.map((actor) => clientOf(world, actor)));
});

const statusesOf = (question) =>
  Promise.all(clients.map(async ({ send }) => (await send(ADMIT, question)).status));

test.for(ADMITTED)("admitted: %s", async ([, question]) => {
  expect(await statusesOf(question)).toEqual(ACTORS.map(() => 204));
});

test.for(TURNED_AWAY)("turned away: %s", async ([, question]) => {
  expect(await statusesOf(question)).toEqual(ACTORS.map(() => 401));
});

test.for([
  ["/content?id={stream}", ANYONE],
  ["/content?id={privateStream}", OWNER],
  ["/content?id={membersStream}", OWNER],
  ["/content?id={joinedStream}", OWNER],
  ["/content?id={waitingStream}", NOBODY],
  ["/resources/streams/{stream}", ANYONE],
  ["/resources/streams/{privateStream}", OWNER],
  ["/resources/streams/{membersStream}", OWNER],
  ["/resources/streams/{joinedStream}", OWNER],
  ["/dashboard/live/{stream}", OWNER],
  // An embed treats everyone as a visitor.
  ["/embed/{stream}", ANYONE],
  ["/embed/{privateStream}", NOBODY],
  ["/embed/{membersStream}", NOBODY],
])("%s gives a token that plays to: %s", async ([address, allowed]) => {
  const given = [];
  for (const [index, { send }] of clients.entries()) {
    const { html } = await send(`GET ${address}`);
    const [, path, query] = /(live\/[\w-]+)\/index\.m3u8\?([\w=.-]+)/.exec(html) ?? [];
    if (!path) continue;
    given.push(ACTORS[index]);
    expect((await send(ADMIT, { ...READ, path, query })).status).toBe(204);
  }

  expect(given.join(" ")).toBe(allowed);
});
