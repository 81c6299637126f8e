import { useMatches } from "@remix-run/react";
import { createContext, useContext, useEffect, type ReactElement, type ReactNode } from "react";
import type { Unread } from "#app/features/auth/sessions.server.ts";
import { CHAT_EVENTS } from "#app/features/messages/chat.ts";
import { NOTIFICATION_EVENTS } from "#app/features/notifications/notification.ts";
import { useFreshData } from "#app/platform/use-fresh-data.ts";
import { SessionWatch } from "./signed-out.tsx";
import { NOTHING_UNREAD, useSite } from "./site.ts";

const EVENTS = [...CHAT_EVENTS, ...NOTIFICATION_EVENTS];
const UnreadContext = createContext(NOTHING_UNREAD);

export const useUnread = (): Unread => useContext(UnreadContext);

async function connect(viewerId: string, signal: AbortSignal): Promise<void> {
  const [{ stayConnected }, { outboxOf }] = await Promise.all([
    import("#app/platform/realtime.client.ts"),
    import("#app/features/messages/outbox.client.ts"),
  ]);
  stayConnected(viewerId, signal);
  // What an earlier visit could not send goes now, whichever page this is.
  await outboxOf(viewerId).flush();
}

/** Connects a signed-in viewer to Realtime, and keeps the counts on the bell and the tab true. */
export function Connected({ children }: { children: ReactNode }): ReactElement {
  const site = useSite();
  const viewerId = site.viewer?.id;
  const unread = useFreshData(site.unread, "unread", EVENTS);

  useEffect(() => {
    const ended = new AbortController();
    if (viewerId) connect(viewerId, ended.signal).catch(() => undefined);
    return () => ended.abort();
  }, [viewerId]);

  // That page has read them, after the root's loader counted them.
  const isReading = useMatches().some(({ id }) => id === "routes/notifications");
  return (
    <UnreadContext.Provider value={isReading ? { ...unread, notifications: 0 } : unread}>
      <SessionWatch>{children}</SessionWatch>
    </UnreadContext.Provider>
  );
}
