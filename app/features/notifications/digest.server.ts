import type { SendMailOptions } from "nodemailer";
import { z } from "zod";
import { asHeader, oneLine } from "#app/platform/mail.server.ts";
import { keyedHash } from "#app/platform/secrets.server.ts";
import { settings } from "#app/platform/settings.server.ts";
import { unsubscribeUrl } from "./preferences.server.ts";
import { notificationRow } from "./queries.server.ts";

const MOST_ITEMS = 20;

/** Parses `private.digest_of`. */
export const digestRow = z.object({
  email: z.string().nullable(),
  chats: z
    .object({
      id: z.string(),
      count: z.number(),
      seq: z.number(),
      sender: z.string(),
      text: z.string(),
    })
    .array(),
  notifications: notificationRow.array(),
});

interface Item {
  text: string;
  path: string;
  quote?: string | null;
}

function itemsOf({ chats, notifications }: z.infer<typeof digestRow>): Item[] {
  return [
    ...chats.map(({ id, count, sender, text }) => ({
      text: `${sender} sent you ${count === 1 ? "a message" : `${count} messages`}`,
      path: `/messages/${id}`,
      quote: text,
    })),
    ...notifications.map(({ text, path, detail }) => ({ text, path, quote: detail })),
  ];
}

/** One plain-text mail about all that is unread, or null if there is none to send. */
export function digestMail(
  profileId: string,
  digest: z.infer<typeof digestRow>,
): SendMailOptions | null {
  const { APP_NAME, SITE_URL } = settings();
  const items = itemsOf(digest);
  const [first] = items;
  if (!digest.email || !first) return null;

  const paragraphs = items
    .slice(0, MOST_ITEMS)
    .map(({ text, quote, path }) =>
      [oneLine(text), quote && `> ${oneLine(quote)}`, SITE_URL + path].filter(Boolean).join("\n"),
    );
  if (items.length > MOST_ITEMS)
    paragraphs.push(`And ${items.length - MOST_ITEMS} more: ${SITE_URL}`);

  const unsubscribe = unsubscribeUrl(profileId);
  return {
    to: { name: "", address: digest.email },
    subject: `${asHeader(first.text)}${items.length > 1 ? `, and ${items.length - 1} more` : ""}`,
    text: [
      ...paragraphs,
      `-- \n${APP_NAME} emails you what is still unread after ten minutes. To stop:\n${unsubscribe}\n`,
    ].join("\n\n"),
    // If the job runs twice, mail programs can tell that it is the same mail.
    messageId: `<${keyedHash("mail", JSON.stringify(digest))}@${new URL(SITE_URL).hostname}>`,
    headers: {
      "List-Unsubscribe": { prepared: true, value: `<${unsubscribe}>` },
      "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
      "Auto-Submitted": "auto-generated",
    },
  };
}
