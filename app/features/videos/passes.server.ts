// A player sends no cookie or header, so the address of a playlist says all: `/play/{id}/{pass}`.
// A pass is the video's access key. For a Private or paid video it also names the viewer and their
// sign-in, under our seal.
import { isSignedIn } from "#app/features/auth/sessions.server.ts";
import { presentSignInName, signInNamed } from "#app/features/auth/sign-in-names.server.ts";
import { isUuid } from "#app/lib/ids.ts";
import { keyedHash, matchesKeyedHash } from "#app/platform/secrets.server.ts";

const PURPOSE = "play pass";
const HOUR_MS = 3600_000;

export interface Pass {
  accessKey: string;
  viewerId: string | null;
  signIn?: string;
}

/** In steps, so that a page that reloads its data sees the same address. */
function expiryAfter(ms: number, step: number): number {
  return Math.ceil((Date.now() + ms) / step) * step;
}

/** `paidSeconds` is a paid video's length. Its pass, which could be handed on, lasts little longer. */
export function playPath(
  videoId: string,
  { accessKey, viewerId }: Pass,
  paidSeconds?: number,
): string {
  if (!viewerId) return `/play/${videoId}/${accessKey}`;
  const expiry =
    paidSeconds === undefined
      ? expiryAfter(12 * HOUR_MS, 6 * HOUR_MS)
      : expiryAfter(paidSeconds * 1000 + HOUR_MS, HOUR_MS / 4);
  const claim = [accessKey, viewerId, expiry, presentSignInName()].filter(Boolean).join(".");
  return `/play/${videoId}/${claim}.${keyedHash(PURPOSE, claim)}`;
}

export function readPass(pass: string): Pass | null {
  const parts = pass.split(".");
  const hash = parts.length > 1 ? parts.pop() : undefined;
  const [accessKey, viewerId = null, expiry, signIn] = parts;
  if (!isUuid(accessKey)) return null;
  if (hash === undefined) return { accessKey, viewerId: null };

  const isOurs = matchesKeyedHash(PURPOSE, parts.join("."), hash);
  return isOurs && Number(expiry) > Date.now() ? { accessKey, viewerId, signIn } : null;
}

/** Whether the sign-in that was given the pass has ended. */
export async function isRecalled({ viewerId, signIn }: Pass): Promise<boolean> {
  if (!viewerId || !signIn) return false;
  return !(await isSignedIn(viewerId, signInNamed(signIn)));
}
