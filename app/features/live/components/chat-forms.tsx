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

export function LineForm(): ReactElement {
  const errorId = useId();
  const box = useRef<HTMLInputElement>(null);
  const sent = useRef("");
  const { fetcher, error, refused } = useSmallForm(SAY, () => {
    // What was typed since is the start of the next message.
    if (box.current?.value.startsWith(sent.current)) {
      box.current.value = box.current.value.slice(sent.current.length);
    }
  });

  function send(event: FormEvent): void {
    if (fetcher.state !== "idle") event.preventDefault();
    else sent.current = box.current?.value ?? "";
  }

  return (
    <fetcher.Form method="post" action={useActionAt("chat")} preventScrollReset onSubmit={send}>
      <HiddenFields values={SAY} />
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
    </fetcher.Form>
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
