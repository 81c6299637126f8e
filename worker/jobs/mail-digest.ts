import type { Task } from "graphile-worker";
import type { JSONValue } from "postgres";
import { z } from "zod";
import { digestMail, digestRow } from "#app/features/notifications/digest.server.ts";
import { sendMail } from "#app/platform/mail.server.ts";
import { database } from "#worker/database.ts";

/** Mails someone all that they have not read. It is noted only after it has gone, so none is lost. */
export const mailDigest: Task = async (payload) => {
  const { profileId } = z.object({ profileId: z.guid() }).parse(payload);
  const sql = database();
  const [row] = await sql<
    [{ digest: JSONValue }]
  >`select private.digest_of(${profileId}) as digest`;
  if (!row.digest) return;

  const mail = digestMail(profileId, digestRow.parse(row.digest));
  if (mail) await sendMail(mail);
  await sql`select private.mark_mailed(${profileId}, ${sql.json(row.digest)})`;
};
