// People, and their calls to the product's public API.
import { randomUUID } from "node:crypto";
import { z } from "zod";
import type { Settings } from "#app/platform/settings.server.ts";

const PASSWORD = "a long enough password";
const TOKEN_KEPT_MS = 3 * 60_000;

export interface User {
  id: string;
  username: string;
  email: string;
  idToken: string;
}

async function post(url: string, body: object, idToken?: string): Promise<unknown> {
  const response = await fetch(url, {
    method: "POST",
    headers: {
      "Content-Type": "application/json",
      ...(idToken && { Authorization: `Bearer ${idToken}` }),
    },
    body: JSON.stringify(body),
  });
  if (!response.ok) throw new Error(`${url} answered ${await response.text()}`);
  return response.json();
}

export function postAs(
  { SITE_URL }: Settings,
  user: Pick<User, "idToken">,
  call: string,
  body: object,
): Promise<unknown> {
  return post(`${SITE_URL}/api/${call}`, body, user.idToken);
}

export async function signUp(settings: Settings, fullName: string): Promise<User> {
  const email = `${randomUUID()}@example.com`;
  const accounts = `${settings.FIREBASE_EMULATOR_URL}/identitytoolkit.googleapis.com/v1/accounts`;
  const account = await post(`${accounts}:signUp?key=${settings.FIREBASE_API_KEY}`, {
    email,
    password: PASSWORD,
  });
  const { idToken } = z.object({ idToken: z.string() }).parse(account);

  const profile = await postAs(settings, { idToken }, "create-user", { fullName });
  const { _id, username } = z.object({ _id: z.string(), username: z.string() }).parse(profile);
  return { id: _id, username, email, idToken };
}

/** Gives the Cookie header of a browser that has logged in. */
export async function logIn({ SITE_URL }: Settings, { email }: User): Promise<string> {
  const response = await fetch(`${SITE_URL}/login`, {
    method: "POST",
    headers: { Origin: SITE_URL },
    body: new URLSearchParams({ email, password: PASSWORD }),
    redirect: "manual",
  });
  if (response.status !== 302) throw new Error(`Logging in answered ${response.status}`);
  return response.headers
    .getSetCookie()
    .map((cookie) => cookie.split(";")[0])
    .join("; ");
}

/** Gives the chat's id. */
export async function createChat(settings: Settings, from: User, to: User): Promise<string> {
  const chat = await postAs(settings, from, "create-chat", { otherUsername: to.username });
  return z.object({ _id: z.string() }).parse(chat)._id;
}

/** A Supabase token lasts five minutes, and a run can outlast one. */
export function tokenSource(settings: Settings, user: User): () => Promise<string> {
  let held = { token: "", until: 0 };
  return async () => {
    if (Date.now() > held.until) {
      const headers = { Authorization: `Bearer ${user.idToken}` };
      const response = await fetch(`${settings.SITE_URL}/api/supabase-token`, { headers });
      const { token } = z.object({ token: z.string() }).parse(await response.json());
      held = { token, until: Date.now() + TOKEN_KEPT_MS };
    }
    return held.token;
  };
}
