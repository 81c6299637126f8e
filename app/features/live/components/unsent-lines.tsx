import { X } from "lucide-react";
import type { ReactNode } from "react";
import type { Outbox, Unsent } from "#app/features/live/outbox.ts";
import { Countdown } from "./countdown.tsx";

export function UnsentLines({ lines, outbox }: { lines: Unsent[]; outbox: Outbox }): ReactNode {
  if (lines.length === 0) return null;
  return (
    <ul aria-label="Not sent yet" className="max-h-32 shrink-0 overflow-y-auto pb-2 text-sm">
      {lines.map(({ clientId, body, refusal, delay }) => (
        <li key={clientId} className="relative py-1.5 pr-10 pl-4">
          <p dir="auto" className="wrap-anywhere text-muted">
            {body}
          </p>
          {refusal && (
            <p role="alert" className="text-danger">
              {refusal}{" "}
              <button type="button" onClick={() => outbox.add(body, clientId)} className="link">
                Try again
              </button>
            </p>
          )}
          {delay && (
            <p role="status" className="text-xs font-medium">
              {delay.cause}
              {delay.seconds && (
                <>
                  {" "}
                  Sending in <Countdown seconds={delay.seconds} of={delay} />.
                </>
              )}
            </p>
          )}
          <button
            type="button"
            aria-label={`Do not send: ${body}`}
            onClick={() => outbox.remove(clientId)}
            className="absolute top-0.5 right-2 grid size-7 place-items-center rounded-full text-muted hover:bg-raised"
          >
            <X className="size-4" />
          </button>
        </li>
      ))}
    </ul>
  );
}
