// What a site shows, reduced to what must outlast an upgrade. A page may gain words, and a reply fields.
import { hash } from "node:crypto";
import { Browser } from "#tests/support/browser.ts";
import { PASSWORD, type Site } from "#tests/support/site.ts";

/** A page with words that it has and lacks, or a call of the API. With no `who`, it is a visitor's. */
export interface Sight {
  who?: string;
  page?: string;
  has?: string[];
  lacks?: string[];
  call?: string;
}

export interface Resident {
  id: string;
  uid: string;
  email: string;
  username: string;
  cookies: Record<string, string>;
}

/** Each with the browser that they had, and a new token for the API. */
export async function wake(site: Site, residents: Record<string, Resident>) {
  const people = {};
  for (const [name, resident] of Object.entries(residents)) {
    const browser = new Browser(site);
    for (const cookie of Object.entries(resident.cookies)) browser.cookies.set(...cookie);
    const { email } = resident;
    const { idToken } = await site.firebase("signInWithPassword", { email, password: PASSWORD });
    people[name] = { ...resident, browser, idToken };
  }
  return people;
}

/** Addresses are signed anew, so each stands for what it serves. Playlists hold more addresses. */
async function servedAt(url: string) {
  const response = await fetch(url);
  const bytes = Buffer.from(await response.arrayBuffer());
  const isPlaylist = bytes.subarray(0, 7).toString() === "#EXTM3U";
  return `${response.status} ${isPlaylist ? "playlist" : hash("sha256", bytes).slice(0, 16)}`;
}

async function withoutAddresses(value: unknown) {
  if (typeof value === "string" && value.startsWith("http://127.0.0.1:")) return servedAt(value);
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return Promise.all(value.map(withoutAddresses));
  const values = await withoutAddresses(Object.values(value));
  return Object.fromEntries(Object.keys(value).map((key, index) => [key, values[index]]));
}

export async function look(site: Site, people, { who, page, has = [], lacks = [], call }: Sight) {
  if (call) {
    const { status, body } = await site.api(
      call,
      people[who],
      call.startsWith("POST") ? {} : undefined,
    );
    return status === 200 ? { status, body: await withoutAddresses(body) } : { status };
  }
  const { status, text } = await (people[who]?.browser ?? new Browser(site)).get(page);
  return {
    status,
    missing: has.filter((words) => !text.includes(words)),
    unwanted: lacks.filter((words) => text.includes(words)),
  };
}
