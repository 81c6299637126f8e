import { isRouteErrorResponse, useRouteLoaderData, type MetaFunction } from "@remix-run/react";
import type { Account } from "#app/features/auth/accounts.server.ts";
import type { Unread } from "#app/features/auth/sessions.server.ts";
import type { Theme } from "./theme.ts";

/** What the root route gives every page. */
export interface Site {
  appName: string;
  siteUrl: string;
  /** Of every price. Null where the site takes no payments. */
  currency: string | null;
  /** If so, no page invites a visitor to sign up. */
  isSignUpClosed: boolean;
  theme: Theme;
  viewer: Account | null;
  unread: Unread;
  toast: { id: string; message: string } | null;
}

export const NOTHING_UNREAD: Unread = { messages: 0, notifications: 0 };

/** For the error page, when the root route itself has failed. */
const UNKNOWN: Site = {
  appName: "Home",
  siteUrl: "",
  currency: null,
  isSignUpClosed: false,
  theme: "dark",
  viewer: null,
  unread: NOTHING_UNREAD,
  toast: null,
};

export function useSite(): Site {
  return useRouteLoaderData<Site>("root") ?? UNKNOWN;
}

/** The same, for a route's `meta`. */
export function siteIn(matches: { id: string; data: unknown }[]): Site {
  return (matches.find(({ id }) => id === "root")?.data as Site | undefined) ?? UNKNOWN;
}

/** A route's `meta`. */
export function titled(title: string): MetaFunction {
  return ({ error }) => [
    { title: isRouteErrorResponse(error) && error.status === 404 ? "Not Found" : title },
  ];
}
