// The one place that signs addresses. It trusts its callers: the rows it is given came from
// queries that row-level security or `can_watch` has already judged.
import { randomUUID } from "node:crypto";
import { z } from "zod";
import type { Enums, Json } from "#app/platform/database.types.ts";
import { run } from "#app/platform/queries.server.ts";
import { settings } from "#app/platform/settings.server.ts";
import { stored } from "#app/platform/storage.server.ts";
import { adminDb } from "#app/platform/supabase.server.ts";

const SIGNED_FOR_SECONDS = 12 * 3600;
/** An address that is handed out has at least this long to live. */
const RENEW_WITHIN_SECONDS = 6 * 3600;

/** Parses an item of `private.files_json`. */
export const fileRow = z.object({
  width: z.number(),
  height: z.number(),
  path: z.string(),
  publicPath: z.string().nullable(),
  signedPath: z.string().nullable(),
  signedUntil: z.string().nullable(),
  /** Of a paid video: each viewer gets an address of their own, for this many seconds. */
  signFor: z.number().optional(),
});

export type FileRow = z.infer<typeof fileRow>;

/** A stored object, as `private.add_files` records it. */
export type NewFile = {
  kind: Enums<"file_kind">;
  width: number;
  height: number;
  bytes: number;
  path: string;
  details?: Json;
};

export interface MediaFolder {
  id: string;
  accessKey: string;
}

export function newMediaPath({ id, accessKey }: MediaFolder, extension: string): string {
  return `${id}/${accessKey}/${randomUUID()}.${extension}`;
}

/** Where the file belongs under this key. Its name stays, so that it can be found after a move. */
export function pathUnderKey(path: string, { id, accessKey }: MediaFolder): string {
  return `${id}/${accessKey}/${path.split("/").at(-1)}`;
}

/** Without the origin, which an operator may change. */
async function sign(files: FileRow[], seconds: number): Promise<Record<string, string>> {
  const paths = files.map(({ path }) => path);
  const signed = await stored(adminDb().storage.from("media").createSignedUrls(paths, seconds));

  const signatures: Record<string, string> = {};
  for (const { path, signedUrl } of signed) {
    if (path && signedUrl) signatures[path] = signedUrl.slice(settings().SUPABASE_URL.length);
  }
  return signatures;
}

async function signForEveryone(files: FileRow[]): Promise<Record<string, string>> {
  const valid_until = new Date(Date.now() + SIGNED_FOR_SECONDS * 1000).toISOString();
  const signatures = await sign(files, SIGNED_FOR_SECONDS);
  const inForce = await run(adminDb().rpc("store_signatures", { signatures, valid_until }));
  return z.record(z.string(), z.string()).parse(inForce);
}

/** Null for a file that is being moved at this very moment. */
export type UrlOf = (file: FileRow) => string | null;

export async function signFiles(files: FileRow[]): Promise<UrlOf> {
  const renewBefore = Date.now() + RENEW_WITHIN_SECONDS * 1000;
  const stale = files.filter(
    ({ signedUntil }) => !signedUntil || Date.parse(signedUntil) < renewBefore,
  );
  const renewed: Record<string, string> = {};
  for (const [seconds, group] of Map.groupBy(stale, ({ signFor }) => signFor)) {
    Object.assign(renewed, await (seconds ? sign(group, seconds) : signForEveryone(group)));
  }

  return ({ path, signedPath }) => {
    const address = renewed[path] ?? signedPath;
    return address && settings().SUPABASE_URL + address;
  };
}
