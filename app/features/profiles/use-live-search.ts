import { useEffect, useState } from "react";
import { refuse, type Result } from "#app/lib/result.ts";
import { askSite } from "#app/platform/site-calls.client.ts";
import type { Search } from "./search.server.ts";

const DEBOUNCE_MS = 500;
const UNREACHABLE = refuse(503, "Check your connection, and try again.");

export interface LiveSearch<Found> {
  query: string;
  setQuery: (query: string) => void;
  /** Undefined while the answer to this query is awaited. A blank query is never asked. */
  found: Result<Found> | undefined;
}

/** Searches as the viewer types, going on from what the server rendered. */
export function useLiveSearch<Found>(
  resource: "people" | "search",
  loaded: Search<Found>,
): LiveSearch<Found> {
  const [query, setQuery] = useState(loaded.query);
  const [answer, setAnswer] = useState(loaded);
  const [lastLoaded, setLastLoaded] = useState(loaded);
  if (loaded !== lastLoaded) {
    setLastLoaded(loaded);
    setQuery(loaded.query);
    setAnswer(loaded);
  }

  const isBlank = !query.trim();
  const isAnswered = answer.query === query;
  useEffect(() => {
    if (isBlank || isAnswered) return;
    // Typing on ends this effect, so a slow reply to an older query is dropped.
    let isWanted = true;
    const timer = setTimeout(() => {
      void askSite<Found>(`${resource}?${new URLSearchParams({ query })}`)
        .catch(() => UNREACHABLE)
        .then((found) => isWanted && setAnswer({ query, found }));
    }, DEBOUNCE_MS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [resource, query, isBlank, isAnswered]);

  return { query, setQuery, found: isAnswered ? answer.found : undefined };
}
