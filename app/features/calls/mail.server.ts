import type { SendMailOptions } from "nodemailer";
import { z } from "zod";
import { asHeader } from "#app/platform/mail.server.ts";
import { settings } from "#app/platform/settings.server.ts";
import { invitationTo } from "./calendar.server.ts";
import { callPath, titleOf, type Call } from "./call.ts";
import { refundNewsOf } from "./money.ts";
import { lastMoveOf, whenIs } from "./when.ts";

export const callNews = z.enum([
  "callBooked",
  "callMoved",
  "callLinkChanged",
  "callCancelled",
  "callReminder",
]);

type News = z.infer<typeof callNews>;

const HEADLINES: Record<News, string> = {
  callBooked: "Booked",
  callMoved: "Moved",
  callLinkChanged: "New link",
  callCancelled: "Cancelled",
  callReminder: "Starting soon",
};

function refundLine({ isCancelled, payment }: Call): string | false {
  return isCancelled && payment !== null && refundNewsOf(payment);
}

interface Recipient {
  email: string;
  /** They have deleted their account, and so cannot open the call's page. */
  hasLeft: boolean;
}

export function callMail(call: Call, news: News, { email, hasLeft }: Recipient): SendMailOptions {
  const { SITE_URL } = settings();
  const subject = asHeader(`${HEADLINES[news]}: ${titleOf(call)}`);
  const paragraphs = [
    `${subject}\n${whenIs(call)}`,
    news === "callMoved" && lastMoveOf(call),
    call.link && `Join at ${call.link}`,
    call.note.replace(/^(?=.)/gm, "> "),
    refundLine(call),
    hasLeft ? "It is cancelled because you deleted your account." : SITE_URL + callPath(call.id),
  ];

  return {
    to: { name: "", address: email },
    subject,
    text: paragraphs.filter(Boolean).join("\n\n"),
    icalEvent: { filename: "call.ics", ...invitationTo(call, email) },
    // If the job runs twice, mail programs can tell that it is the same mail.
    messageId: `<${[call.id, call.revision, news, call.isHost].join(".")}@${new URL(SITE_URL).hostname}>`,
    headers: { "Auto-Submitted": "auto-generated" },
  };
}
