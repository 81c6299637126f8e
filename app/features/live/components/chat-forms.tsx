import { SendHorizontal } from "lucide-react";
import { useId, useRef, type FormEvent, type ReactElement } from "react";
import { MAX_LINE, SLOW_MODES } from "#app/features/live/stream.ts";
import { HiddenFields, useActionAt } from "#app/ui/button-form.tsx";
import { iconButtonClass } from "#app/ui/button.tsx";
import { fieldErrorProps } from "#app/ui/refusal.ts";
import { Toast } from "#app/ui/toast.tsx";
import { useSmallForm } from "#app/ui/use-small-form.ts";

const SAY = { intent: "chat-say" };
const SLOW = { intent: "chat-slow" };

interface LineFormProps {
  clientId: string;
  onSend: (body: string) => void;
}

/** It is posted only without JavaScript. With it, the box is free at once for the next line. */
export function LineForm({ clientId, onSend }: LineFormProps): ReactElement {
  const errorId = useId();
  const box = useRef<HTMLInputElement>(null);
  const { error, refused } = useSmallForm(SAY);

  function send(event: FormEvent): void {
    event.preventDefault();
    if (!box.current) return;
    const body = box.current.value.trim();
    if (body) onSend(body);
    box.current.value = "";
    box.current.focus();
  }

  return (
    <form method="post" action={useActionAt("chat")} onSubmit={send}>
      <HiddenFields values={{ ...SAY, clientId }} />
      <div className="flex gap-1">
        <input
          ref={box}
          name="line"
          defaultValue={typeof refused?.line === "string" ? refused.line : ""}
          aria-label="Chat message"
          aria-describedby={error && errorId}
          placeholder="Say something..."
          maxLength={MAX_LINE}
          autoComplete="off"
          enterKeyHint="send"
          dir="auto"
          required
          className="input min-w-0"
        />
        <button aria-label="Send" className={iconButtonClass}>
          <SendHorizontal />
        </button>
      </div>
      {error && (
        <p id={errorId} {...fieldErrorProps}>
          {error}
        </p>
      )}
    </form>
  );
}

export function SlowModeForm({ seconds }: { seconds: number }): ReactElement {
  const { fetcher, error } = useSmallForm(SLOW);
  return (
    <fetcher.Form
      method="post"
      action={useActionAt("chat")}
      preventScrollReset
      onChange={({ currentTarget }) => currentTarget.requestSubmit()}
      className="flex items-center gap-2 text-sm"
    >
      <HiddenFields values={SLOW} />
      <label className="flex items-center gap-2 text-muted">
        Slow mode
        <select
          key={seconds}
          name="seconds"
          defaultValue={seconds}
          className="h-8 rounded-lg bg-raised px-2 text-ink"
        >
          {SLOW_MODES.map((wait) => (
            <option key={wait} value={wait}>
              {wait === 0 ? "Off" : `${wait} s`}
            </option>
          ))}
        </select>
      </label>
      <button className="hidden link noscript:inline">Set</button>
      {error && <Toast isError message={error} />}
    </fetcher.Form>
  );
}
