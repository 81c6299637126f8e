import { useEffect, useRef, useState } from "react";

interface Following<Value> {
  /** Null if it is gone for good. Undefined or false if there is no answer this time. */
  ask: () => Promise<Value | null | undefined | false>;
  everyMs: number;
  /** Whether there is more to wait for. */
  isChanging?: (value: Value) => boolean;
}

/**
 * A loader's value, asked for again and again while the page is on show. Revalidating the route
 * instead would, on a lost connection, replace the page and all that was typed with an error.
 */
export function useFollowed<Value>(loaded: Value, following: Following<Value>): Value {
  const [update, setUpdate] = useState<{ of: Value; value: Value }>();
  const value = update?.of === loaded ? update.value : loaded;
  const { everyMs } = following;
  const isFollowing = following.isChanging?.(value) ?? true;
  const ask = useRef(following.ask);
  useEffect(() => void (ask.current = following.ask));

  useEffect(() => {
    if (!isFollowing) return;
    let isWanted = true;
    async function follow(): Promise<void> {
      const latest = !document.hidden && (await ask.current());
      if (!isWanted || latest === null) return;
      if (latest) setUpdate({ of: loaded, value: latest });
      timer = setTimeout(() => void follow(), everyMs);
    }
    let timer = setTimeout(() => void follow(), everyMs);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [loaded, isFollowing, everyMs]);

  return value;
}
