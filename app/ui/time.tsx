import type { ReactElement } from "react";
import { formatAge } from "#app/lib/format.ts";
import { useHydrated } from "./use-hydrated.ts";

const utcDate = new Intl.DateTimeFormat("en-US", { dateStyle: "medium", timeZone: "UTC" });

/** The server cannot know the viewer's zone or locale, so its HTML has the date in UTC. */
export function LocalDate({ time }: { time: string }): ReactElement {
  const date = new Date(time);
  const text = useHydrated()
    ? date.toLocaleDateString(undefined, { dateStyle: "medium" })
    : utcDate.format(date);
  return <time dateTime={time}>{text}</time>;
}

export function LocalTime({ time }: { time: string }): ReactElement {
  const date = new Date(time);
  const format = {
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
    timeZoneName: "short",
  } as const;
  const text = useHydrated()
    ? date.toLocaleString(undefined, format)
    : date.toLocaleString("en-US", { ...format, timeZone: "UTC" });
  // Node and browsers differ on the kind of space before "PM".
  return (
    <time dateTime={time} suppressHydrationWarning>
      {text}
    </time>
  );
}

export function Age({ time }: { time: string }): ReactElement {
  return (
    // A minute may turn between the server's render and the browser's.
    <time dateTime={time} suppressHydrationWarning>
      {formatAge(time)}
    </time>
  );
}
