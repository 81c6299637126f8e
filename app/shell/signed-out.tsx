import { useLocation } from "@remix-run/react";
import { createContext, useContext, useEffect, useRef, useState } from "react";
import type { ReactElement, ReactNode } from "react";
import { SESSION, onBroadcast } from "#app/platform/broadcasts.ts";
import { trySite } from "#app/platform/site-calls.client.ts";
import { useSite } from "./site.ts";

const SignedOutContext = createContext(false);

/** Whether the person for whom this page was loaded is no longer the one who is signed in. */
export const useIsSignedOut = (): boolean => useContext(SignedOutContext);

/**
 * Some browsers keep even a `no-store` page in their back-forward cache. It goes in hidden, and is
 * shown again only once the site has said that the same person is signed in.
 */
function guardBackForwardCache(viewerId: string, signal: AbortSignal): void {
  async function showOrReload(): Promise<void> {
    let signedIn: unknown;
    const stop = onBroadcast((event, id) => event === SESSION && (signedIn = id));
    await trySite("unread");
    stop();
    if (signedIn === viewerId) document.body.hidden = false;
    else location.reload();
  }

  addEventListener("pagehide", ({ persisted }) => (document.body.hidden ||= persisted), { signal });
  addEventListener("pageshow", ({ persisted }) => persisted && void showOrReload(), { signal });
}

/** Follows whether the viewer's session has ended under the open page. */
export function SessionWatch({ children }: { children: ReactNode }): ReactElement {
  const { viewer } = useSite();
  // The root's loader gives a new object each time, which outdates what was heard before.
  const [signedOut, setSignedOut] = useState<typeof viewer>(null);
  const isSignedOut = viewer !== null && signedOut === viewer;

  useEffect(() => {
    if (!viewer) return;
    const left = new AbortController();
    guardBackForwardCache(viewer.id, left.signal);
    const stop = onBroadcast(
      (event, id) => event === SESSION && setSignedOut(id === viewer.id ? null : viewer),
    );
    return () => {
      left.abort();
      stop();
    };
  }, [viewer]);

  // Remix keeps the data of the routes that two pages share, so the next page is loaded whole.
  const { pathname } = useLocation();
  const lastPathname = useRef(pathname);
  useEffect(() => {
    if (isSignedOut && pathname !== lastPathname.current) location.reload();
    lastPathname.current = pathname;
  }, [isSignedOut, pathname]);

  return <SignedOutContext.Provider value={isSignedOut}>{children}</SignedOutContext.Provider>;
}
