import { useEffect, useRef, type ComponentProps, type ReactElement } from "react";
import { useHydrated } from "./use-hydrated.ts";

/** Null on the server, and without JavaScript. */
export function useOwnZone(): string | null {
  return useHydrated() ? new Intl.DateTimeFormat().resolvedOptions().timeZone : null;
}

interface Props extends ComponentProps<"select"> {
  /** From the server, since a browser's own list may differ. */
  zones: string[];
  /** Nothing was chosen before, so it goes from UTC to the browser's zone. */
  isNew?: boolean;
}

export function ZoneSelect({ zones, isNew, ...select }: Props): ReactElement {
  const ownZone = useOwnZone();
  const offered = new Set(["UTC", select.defaultValue?.toString(), ...zones, ownZone]);

  const element = useRef<HTMLSelectElement>(null);
  useEffect(() => {
    if (isNew && ownZone && element.current?.value === "UTC") element.current.value = ownZone;
  }, [isNew, ownZone]);

  return (
    <select ref={element} className="input" {...select}>
      {[...offered].map(
        (zone) =>
          zone && (
            <option key={zone} value={zone}>
              {zone.replaceAll("_", " ")}
            </option>
          ),
      )}
    </select>
  );
}
