import { Form, Link, useNavigate, useSearchParams, useSubmit } from "@remix-run/react";
import { ArrowLeft, ArrowRight } from "lucide-react";
import { useEffect, type ReactElement } from "react";
import type { Week } from "#app/features/calls/call.ts";
import { buttonClass } from "#app/ui/button.tsx";
import { labelClass } from "#app/ui/fields.tsx";
import { ZoneSelect, useOwnZone } from "#app/ui/zone-select.tsx";

interface ZoneProps {
  zone: string;
  zones: string[];
  /** Moves to the browser's zone, unless the address names one. */
  guessesZone?: boolean;
}

export function ZoneForm({ zone, zones, guessesZone }: ZoneProps): ReactElement {
  const [submit, navigate, ownZone] = [useSubmit(), useNavigate(), useOwnZone()];
  const [search] = useSearchParams();
  const better = guessesZone && !search.has("zone") && ownZone !== zone && ownZone;
  useEffect(() => {
    if (better) navigate(`?${new URLSearchParams({ zone: better })}`, { replace: true });
  }, [better, navigate]);

  return (
    <Form replace preventScrollReset className="flex items-end gap-2">
      <div className="min-w-0 flex-1 sm:max-w-sm">
        <label htmlFor="zone" className={labelClass}>
          Times are in
        </label>
        <ZoneSelect
          key={zone}
          id="zone"
          name="zone"
          defaultValue={zone}
          zones={zones}
          onChange={({ currentTarget }) => submit(currentTarget.form, { replace: true })}
        />
      </div>
      <noscript>
        <button className={buttonClass("secondary")}>Show Times</button>
      </noscript>
    </Form>
  );
}

/** Radio buttons named `start`, for the form around it. */
export function SlotPicker({ week, chosen }: { week: Week; chosen?: unknown }): ReactElement {
  const { days, earlier, later, timeZone: zone } = week;
  const weekFrom = (from: string) => `?${new URLSearchParams({ zone, from })}`;

  return (
    <div className="grid grid-cols-1 gap-5">
      {days.map(({ label, slots }) => (
        <fieldset key={label} className="min-w-0">
          <legend className={labelClass}>{label}</legend>
          <div className="grid grid-cols-[repeat(auto-fill,minmax(5.5rem,1fr))] gap-2">
            {slots.map(({ start, label }) => (
              <label
                key={start}
                className="relative grid min-h-11 place-items-center rounded-xl border bg-page px-1 text-center text-sm font-medium tabular-nums outline-offset-2 outline-link hover:border-link has-checked:border-accent has-checked:bg-accent has-checked:text-on-accent has-focus-visible:outline-2"
              >
                <input
                  type="radio"
                  name="start"
                  value={start}
                  defaultChecked={start === chosen}
                  required
                  className="absolute inset-0 size-full cursor-pointer opacity-0"
                />
                {label}
              </label>
            ))}
          </div>
        </fieldset>
      ))}
      {(earlier ?? later) && (
        <nav aria-label="Weeks" className="flex gap-3">
          {earlier && (
            <Link to={weekFrom(earlier)} replace className={buttonClass("secondary")}>
              <ArrowLeft /> Earlier
            </Link>
          )}
          {later && (
            <Link to={weekFrom(later)} replace className={buttonClass("secondary", "ml-auto")}>
              Later <ArrowRight />
            </Link>
          )}
        </nav>
      )}
    </div>
  );
}
