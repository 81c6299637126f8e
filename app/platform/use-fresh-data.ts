import { useEffect, useState } from "react";
import { oneAtATime } from "#app/lib/wait.ts";
import { RESYNC, onBroadcast } from "./broadcasts.ts";
import { trySite } from "./site-calls.client.ts";

/** A loader's data, fetched anew from a `/resources` route whenever one of these events comes. */
export function useFreshData<Data>(loaded: Data, path: string, events: readonly string[]): Data {
  const [data, setData] = useState(loaded);
  const [lastLoaded, setLastLoaded] = useState(loaded);
  if (loaded !== lastLoaded) {
    setLastLoaded(loaded);
    setData(loaded);
  }

  useEffect(() => {
    let isWanted = true;
    const refresh = oneAtATime(async () => {
      const latest = await trySite<Data>(path);
      if (isWanted && latest !== undefined) setData(latest);
    });
    const stop = onBroadcast(
      (event) => (event === RESYNC || events.includes(event)) && void refresh(),
    );
    return () => {
      isWanted = false;
      stop();
    };
  }, [path, events]);

  return data;
}
