// MediaMTX asks about every playlist and every part, so a reader's token is checked by its signature.
// A page is given a new one each time that it asks after the stream, if it may still watch.
import { keyedHash, matchesKeyedHash } from "#app/platform/secrets.server.ts";

const PURPOSE = "stream reader";
const LASTS_SECONDS = 60;
/** Those who ask within one step get the same token, so that a CDN can share what it has fetched. */
const STEP_SECONDS = 10;

/**
 * A stream's `generation` goes up each time that its audience narrows. A token for what a visitor
 * could not watch names its `session`, and ends with it.
 */
export function readerToken(
  videoId: string,
  now = Date.now(),
  generation = 0,
  session?: string,
): string {
  const expiry = Math.floor(now / 1000 / STEP_SECONDS) * STEP_SECONDS + LASTS_SECONDS;
  const claim = `${expiry}.${generation}` + (session ? `.${session}` : "");
  return `${claim}.${keyedHash(PURPOSE, `${videoId}.${claim}`)}`;
}

export function isReaderToken(token: string, videoId: string, now = Date.now()): boolean {
  const claim = token.split(".");
  const hash = claim.pop() ?? "";
  const signed = [videoId, ...claim].join(".");
  return Number(claim[0]) * 1000 > now && matchesKeyedHash(PURPOSE, signed, hash);
}

export function claimsOf(token: string): { generation: number; session?: string } {
  const [, generation, session] = token.split(".").slice(0, -1);
  return { generation: Number(generation), session };
}
