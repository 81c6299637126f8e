// Who is looking at a page, by their cookie. `caller.server.ts` is its twin for the JSON API.
import { redirect } from "@remix-run/node";
import { localPath } from "#app/lib/addresses.ts";
import type { Incoming, RequestContext } from "#app/platform/request-context.ts";
import { dbFor, type Db } from "#app/platform/supabase.server.ts";
import type { Account } from "./accounts.server.ts";
import { withReturn } from "./return-to.ts";
import { invitationToken } from "./schema.ts";
import { findSession, type Session } from "./sessions.server.ts";
import type { Arrival } from "./sign-in.server.ts";

// Each loader gets its own copy of the request, but all share one context.
const sessions = new WeakMap<RequestContext, Promise<Session | null>>();

export function sessionOf({ request, context }: Incoming): Promise<Session | null> {
  const session = sessions.get(context) ?? findSession(request);
  sessions.set(context, session);
  return session;
}

/** For an action that changes the account, and whose page may be drawn in the same request. */
export function rereadViewer({ context }: Incoming): void {
  sessions.delete(context);
}

export async function findViewer(incoming: Incoming): Promise<Account | null> {
  return (await sessionOf(incoming))?.account ?? null;
}

export async function viewerOrVisitor(
  incoming: Incoming,
): Promise<{ viewer: Account | null; db: Db }> {
  const viewer = await findViewer(incoming);
  return { viewer, db: await dbFor(viewer?.id ?? null) };
}

/** Sends a visitor to log in, and from there back to this page. */
export async function requireSession(incoming: Incoming): Promise<Session> {
  const session = await sessionOf(incoming);
  if (session) return session;
  const { method, url, headers } = incoming.request;
  const { pathname, search } = new URL(url);
  // A script keeps the form on its page. A plain post has left it behind, and the login says so.
  const wasPlainPost = method === "POST" && headers.get("Sec-Fetch-Mode") === "navigate";
  throw redirect(withReturn("/login", pathname + search) + (wasPlainPost ? "#unsaved" : ""));
}

export async function requireViewer(incoming: Incoming): Promise<{ viewer: Account; db: Db }> {
  const { account } = await requireSession(incoming);
  return { viewer: account, db: await dbFor(account.id) };
}

export function destinationAfterLogin(request: Request): string {
  return localPath(new URL(request.url).searchParams.get("redirectTo"), "/dashboard");
}

/** The invitation in the address, which Sign Up, Login and Google's button pass among them. */
export function invitationIn(request: Request): string | undefined {
  const given = new URL(request.url).searchParams.get("invitation");
  // What cannot be a token is still refused as a dead link, rather than as no invitation.
  return given ? invitationToken.catch("").parse(given) : undefined;
}

export function arrivalOf({ request, context }: Incoming): Arrival {
  return { clientAddress: context.clientAddress, invitation: invitationIn(request) };
}

export async function requireVisitor(incoming: Incoming): Promise<void> {
  if (await findViewer(incoming)) throw redirect(destinationAfterLogin(incoming.request));
}
