// MediaMTX asks about every playlist and every part, so a reader's token is checked by its signature.
// A page is given a new one each time that it asks after the stream, if it may still watch.
import { keyedHash, matchesKeyedHash } from "#app/platform/secrets.server.ts";

const PURPOSE = "stream reader";
const LASTS_SECONDS = 60;
/** All who ask within one step get the same token, so that a CDN can share what it has fetched. */
const STEP_SECONDS = 10;

/** A stream's `generation` goes up each time that its audience narrows. */
export function readerToken(videoId: string, now = Date.now(), generation = 0): string {
  const expiry = Math.floor(now / 1000 / STEP_SECONDS) * STEP_SECONDS + LASTS_SECONDS;
  return `${expiry}.${generation}.${keyedHash(PURPOSE, `${videoId}.${expiry}.${generation}`)}`;
}

export function isReaderToken(token: string, videoId: string, now = Date.now()): boolean {
  const [expiry, generation, hash = ""] = token.split(".");
  const signed = `${videoId}.${expiry}.${generation}`;
  return Number(expiry) * 1000 > now && matchesKeyedHash(PURPOSE, signed, hash);
}

export const generationOf = (token: string): number => Number(token.split(".")[1]);
