// Run by the launcher, with the running stack's settings: `add` or `remove`.
import { run } from "#app/platform/queries.server.ts";
import { adminDb } from "#app/platform/supabase.server.ts";
import { exitOnFailure } from "#cli/failure.mjs";
import { deleteIdentity, uidOf } from "./accounts.ts";
import { addDemo } from "./add.ts";
import { DEMO_CHANNELS } from "./clips.ts";

/** Their videos, comments and sessions go with the profiles, and the worker removes the files. */
async function removeDemo(): Promise<void> {
  const uids = DEMO_CHANNELS.map(uidOf);
  for (const uid of uids) await deleteIdentity(uid);
  await run(adminDb().from("profiles").delete().in("firebase_uid", uids));
}

await (process.argv[2] === "remove" ? removeDemo() : addDemo()).catch(exitOnFailure);
