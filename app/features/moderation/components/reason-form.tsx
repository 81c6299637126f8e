import { useId, type ReactElement, type ReactNode } from "react";
import { HiddenFields } from "#app/ui/button-form.tsx";
import { Button, buttonClass } from "#app/ui/button.tsx";
import { ClientId } from "#app/ui/client-id.tsx";
import { labelClass } from "#app/ui/fields.tsx";
import { Toast } from "#app/ui/toast.tsx";
import { useSmallForm } from "#app/ui/use-small-form.ts";

interface Props {
  /** The hidden fields: an `intent`, and whatever names its subject. */
  names: Record<string, string>;
  opener: string;
  button: string;
  effect: string;
  suggestion?: string;
  busy?: string;
  /** Further fields. */
  children?: ReactNode;
}

/** For an act that a moderator must give a reason for. It is folded until it is wanted. */
export function ReasonForm({
  names,
  opener,
  button,
  effect,
  suggestion,
  busy = "Taking down...",
  children,
}: Props): ReactElement {
  const { fetcher, error, refused, successes } = useSmallForm(names);
  const id = useId();

  return (
    <details open={refused && true} className="open:order-last open:w-full">
      <summary className={buttonClass("secondary", "[&::-webkit-details-marker]:hidden")}>
        {opener}
      </summary>
      <fetcher.Form method="post" action="?index" preventScrollReset className="mt-3">
        <HiddenFields values={names} />
        <label htmlFor={id} className={labelClass}>
          Reason
        </label>
        <input
          id={id}
          name="reason"
          required
          defaultValue={(refused?.reason as string | undefined) ?? suggestion}
          className="input"
        />
        <p className="mt-1.5 mb-3 text-sm text-muted">{effect}</p>
        {children}
        <Button look="danger" busy={fetcher.formData && busy}>
          {button}
        </Button>
        {error && <Toast isError message={error} />}
        <ClientId key={successes} />
      </fetcher.Form>
    </details>
  );
}
