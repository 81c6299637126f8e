import { useEffect, useState, type ReactElement } from "react";
import { formatClock } from "#app/lib/format.ts";

/** Counts down from the server's figure, so the viewer's clock may be wrong. Each new `of` starts anew. */
export function Countdown({ seconds, of }: { seconds: number; of?: object }): ReactElement {
  const [left, setLeft] = useState(seconds);
  useEffect(() => {
    const end = Date.now() + seconds * 1000;
    const tick = (): void => setLeft(Math.max(Math.round((end - Date.now()) / 1000), 0));
    const timer = setInterval(tick, 250);
    return () => clearInterval(timer);
  }, [seconds, of]);

  return (
    <span role="timer" aria-live="off" className="tabular-nums">
      {left < 60 ? `${left} s` : formatClock(left)}
    </span>
  );
}
