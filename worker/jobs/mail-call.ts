import type { Task } from "graphile-worker";
import { z } from "zod";
import { callMail, callNews } from "#app/features/calls/mail.server.ts";
import { callRow } from "#app/features/calls/queries.server.ts";
import { sendMail } from "#app/platform/mail.server.ts";
import { database } from "#worker/database.ts";

const job = z.object({
  callId: z.guid(),
  profileId: z.guid(),
  news: callNews,
  revision: z.number(),
});
const mailRow = z.object({ email: z.string(), hasLeft: z.boolean(), call: callRow }).nullable();

export const mailCall: Task = async (payload) => {
  const { callId, profileId, news, revision } = job.parse(payload);
  const [row] = await database()`select private.call_mail(${callId}, ${profileId}) as mail`;
  const mail = mailRow.parse(row?.mail);
  // A later change has a mail of its own, which says all.
  if (mail?.call.revision !== revision) return;

  await sendMail(callMail(mail.call, news, mail));
  if (mail.hasLeft) {
    await database()`
      delete from private.last_call_mails where call_id = ${callId} and person_id = ${profileId}`;
  }
};
