import type { Task } from "graphile-worker";
import { z } from "zod";
import { emailChangeMail } from "#app/features/auth/email-change-mail.server.ts";
import { sendMail } from "#app/platform/mail.server.ts";

// The job holds the addresses, since the account no longer has the old one.
const job = z.object({ oldEmail: z.string(), newEmail: z.string().nullable() });

export const mailEmailChange: Task = async (payload) => {
  const { oldEmail, newEmail } = job.parse(payload);
  await sendMail(emailChangeMail(oldEmail, newEmail));
};
