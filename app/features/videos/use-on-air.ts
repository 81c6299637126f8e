import type { Page } from "#app/lib/paging.ts";
import { fetchResource, isSiteSilent } from "#app/platform/site-calls.client.ts";
import { useFollowed } from "#app/platform/use-followed.ts";
import type { OnAir } from "./on-air.server.ts";

const NOBODY: Page<OnAir> = { items: [], next: null };

interface Following {
  size: number;
  cursor?: string | null;
  /** Whether to ask this time. */
  isWanted?: () => boolean;
}

/** Keeps a page of the Public streams true. Visitors have no connection to Realtime, so it asks. */
export function useOnAir(loaded: Page<OnAir>, following: Following): Page<OnAir> {
  const { size, cursor, isWanted = () => true } = following;
  const query = new URLSearchParams({ limit: String(size), ...(cursor && { cursor }) });
  return useFollowed(loaded, {
    ask: async () =>
      isWanted() &&
      ((await fetchResource<Page<OnAir>>(`streams?${query}`)) ?? (isSiteSilent() && NOBODY)),
    everyMs: 3000,
  });
}
