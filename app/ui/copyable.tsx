import { clsx } from "clsx";
import { Check, Copy } from "lucide-react";
import { useId, useRef, useState, type ReactElement } from "react";
import { buttonClass } from "./button.tsx";
import { useHydrated } from "./use-hydrated.ts";

interface Props {
  label: string;
  text: string;
  /** It shows only while it has the focus, since a streamer's screen may be on show. */
  isSecret?: boolean;
}

export function Copyable({ label, text, isSecret }: Props): ReactElement {
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState<string>();

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      // A page that is served without TLS has only the old way.
      input.current?.select();
      if (!document.execCommand("copy")) return;
    }
    setCopied(text);
  }

  return (
    <div>
      <label htmlFor={id} className="mb-1.5 block text-sm font-medium">
        {label}
      </label>
      <div className="flex gap-2">
        <input
          ref={input}
          id={id}
          readOnly
          value={text}
          onFocus={({ target }) => target.select()}
          className={clsx(
            "input min-w-0 text-ellipsis",
            isSecret && "not-focus:[-webkit-text-security:disc]",
          )}
        />
        {useHydrated() && (
          <button
            aria-live="polite"
            onClick={() => void copy()}
            onBlur={() => setCopied(undefined)}
            className={buttonClass("secondary", "w-28")}
          >
            {copied === text ? <Check /> : <Copy />}
            {copied === text ? "Copied" : "Copy"}
            <span className="sr-only"> {label.toLowerCase()}</span>
          </button>
        )}
      </div>
    </div>
  );
}
