// A domain can be written in letters or in punycode, and Chrome turns the one into the other as it
// is typed. Firebase compares the bare text, so the site asks it about the spelling that it knows.
import { domainToASCII, domainToUnicode } from "node:url";

/** With no character of ASCII that `domainToASCII` would read as part of a URL. */
const INTERNATIONAL = /^(?=.*(?:xn--|[^ -~]))(?:[\w.-]|[^ -~])+$/i;

/** The address with its domain in letters and in punycode, or nothing where that makes no difference. */
export function properSpellings(email: string): string[] {
  const start = email.lastIndexOf("@") + 1;
  const domain = email.slice(start);
  const punycode = INTERNATIONAL.test(domain) && domainToASCII(domain);
  if (!punycode) return [];
  return [domainToUnicode(punycode), punycode].map((name) => email.slice(0, start) + name);
}

export function otherSpellings(email: string): string[] {
  return [...new Set(properSpellings(email))].filter((spelling) => spelling !== email);
}
