// What the database broadcasts to the viewer, for any part of the page to hear. The connection
// itself is in `realtime.client.ts`, which only a signed-in browser loads.

/** Not a broadcast: it says that some may have been missed, so the truth should be fetched. */
export const RESYNC = "resync";

/** Not one either: its payload is whether the site last knew this browser to be signed in. */
export const SESSION = "session";

export type BroadcastListener = (event: string, payload: unknown) => void;

const listeners = new Set<BroadcastListener>();

/** Gives the function that stops listening. */
export function onBroadcast(listener: BroadcastListener): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function announce(event: string, payload?: unknown): void {
  for (const listener of listeners) listener(event, payload);
}
