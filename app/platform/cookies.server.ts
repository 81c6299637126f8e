import { createCookie, type Cookie } from "@remix-run/node";
import { currentScope } from "./scope.server.ts";
import { settings } from "./settings.server.ts";

export const YEAR_SECONDS = 365 * 24 * 3600;

/** A cookie that scripts cannot read and that other sites' posts do not carry. */
export function siteCookie(name: string, options: { maxAge?: number; signed?: boolean }): Cookie {
  const { SITE_URL, SESSION_SECRET } = settings();
  return createCookie(name, {
    httpOnly: true,
    sameSite: "lax",
    secure: SITE_URL.startsWith("https:"),
    maxAge: options.maxAge,
    secrets: options.signed ? [SESSION_SECRET] : [],
  });
}

/** Without JavaScript, an action that does not redirect has its page drawn in the same request. */
export function setCookieForThisPage(cookie: string): HeadersInit {
  const scope = currentScope();
  if (scope) scope.newCookie = cookie.split(";")[0];
  return { "Set-Cookie": cookie };
}

/** The Cookie header, led by a cookie that was just set. Of two with one name, the first counts. */
export function cookiesOf(request: Request): string {
  return [currentScope()?.newCookie, request.headers.get("Cookie")].filter(Boolean).join("; ");
}

export function readCookie(cookie: Cookie, request: Request): Promise<unknown> {
  return cookie.parse(cookiesOf(request));
}

export function expireCookie(cookie: Cookie): Promise<string> {
  return cookie.serialize("", { maxAge: 0 });
}
