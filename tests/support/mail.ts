import { readFile } from "node:fs/promises";
import { type ParsedMail, simpleParser } from "mailparser";
import { keptMail } from "#embedded/mail/mailbox.ts";

/** Tests poll a mailbox that holds every test's mail, so each file is parsed only once. */
const parsed = new Map<string, Promise<ParsedMail>>();

function mailAt(path: string): Promise<ParsedMail> {
  const mail = parsed.get(path) ?? readFile(path).then((bytes) => simpleParser(bytes));
  parsed.set(path, mail);
  return mail;
}

/** What the mail stand-in has caught for an address, oldest first. */
export async function mailTo(
  address: string,
  dataDir = process.env.DATA_DIR ?? process.env.TEST_DATA_DIR,
): Promise<ParsedMail[]> {
  if (!dataDir) throw new Error("No stack's data folder is known.");

  const isForAddress = ({ to = [] }: ParsedMail) =>
    [to]
      .flat()
      .flatMap(({ value }) => value)
      .some((recipient) => recipient.address?.toLowerCase() === address.toLowerCase());

  const mails = keptMail(dataDir).map(mailAt);
  return (await Promise.all(mails)).filter(isForAddress);
}
