import type { SendMailOptions } from "nodemailer";
import { oneLine } from "#app/platform/mail.server.ts";
import { settings } from "#app/platform/settings.server.ts";

/** The notice to the old address. `newEmail` is null where the old one was never verified. */
export function emailChangeMail(oldEmail: string, newEmail: string | null): SendMailOptions {
  const { APP_NAME, SITE_URL } = settings();
  const paragraphs = newEmail
    ? [
        `The email address of your ${APP_NAME} account was changed to ${oneLine(newEmail)}.`,
        `If you did not change it, look in this inbox for a link that restores your address, and then reset your password. If there is none, contact the site's operator:\n${SITE_URL}/help`,
      ]
    : [
        `The email address of an account at ${APP_NAME} was changed, and is no longer this one.`,
        "This address was never verified. If the account is not yours, someone typed it by mistake, and you need do nothing.",
      ];

  return {
    to: { name: "", address: oldEmail },
    subject: `The email address of an account at ${APP_NAME} was changed`,
    text: `${paragraphs.join("\n\n")}\n`,
    headers: { "Auto-Submitted": "auto-generated" },
  };
}
