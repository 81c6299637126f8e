// What the database broadcasts to the viewer, for any part of the page to hear. The connection
// itself is in `realtime.client.ts`, which only a signed-in browser loads.

/** Some broadcasts may have been missed, or the database withheld one, so the truth should be fetched. */
export const RESYNC = "resync";

/** Not a broadcast: its payload is the id of whoever is signed in on this browser now, or null. */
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
