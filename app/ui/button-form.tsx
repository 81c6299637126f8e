import { useFormAction } from "@remix-run/react";
import type { ComponentProps, ReactElement, ReactNode } from "react";
import { Button } from "./button.tsx";
import { ClientId } from "./client-id.tsx";
import { Toast } from "./toast.tsx";
import { useSmallForm } from "./use-small-form.ts";

export function HiddenFields({ values }: { values: Record<string, string> }): ReactNode {
  return Object.entries(values).map(([name, value]) => (
    <input key={name} type="hidden" name={name} value={value} />
  ));
}

/** The page's own action. A browser without JavaScript keeps the anchor through the redirect. */
export function useActionAt(anchor: string | undefined): string {
  return useFormAction() + (anchor ? `#${anchor}` : "");
}

interface Props {
  /** What it posts to the page's own action: an `intent`, and whatever names its subject. */
  fields: { intent: string } & Record<string, string>;
  /** The id of the element to come back to without JavaScript, where the page is long. */
  anchor?: string;
  /** For a form that sets a state, and so needs no `ClientId` to be safe to send twice. */
  setsState?: boolean;
  /** Draws the buttons, given what is on its way to the server. */
  children: (sending: FormData | undefined) => ReactNode;
}

/** A form that is only buttons. Several can be under way at once. */
export function ButtonForm({ fields, anchor, setsState, children }: Props): ReactElement {
  const { fetcher, error, successes } = useSmallForm(fields);
  return (
    <fetcher.Form
      method="post"
      action={useActionAt(anchor)}
      preventScrollReset
      className="contents"
    >
      <HiddenFields values={fields} />
      {!setsState && <ClientId key={successes} />}
      {children(fetcher.formData)}
      {error && <Toast isError message={error} />}
    </fetcher.Form>
  );
}

interface PostButtonProps extends Pick<Props, "fields" | "anchor">, ComponentProps<typeof Button> {
  /** Its label while the post is on its way. */
  busy: string;
}

/** A `ButtonForm` of one button. */
export function PostButton({ fields, anchor, busy, ...button }: PostButtonProps): ReactElement {
  return (
    <ButtonForm fields={fields} anchor={anchor}>
      {(sending) => <Button busy={sending && busy} {...button} />}
    </ButtonForm>
  );
}

interface ToggleProps extends Pick<Props, "fields" | "anchor"> {
  isOn: boolean;
  /** The button's attributes and label in either state. */
  button: (isOn: boolean) => ComponentProps<"button">;
}

/** A button that turns something on or off, and shows the new state at once. */
export function Toggle({ fields, anchor, isOn, button }: ToggleProps): ReactElement {
  return (
    <ButtonForm fields={fields} anchor={anchor} setsState>
      {(sending) => {
        const shown = sending ? sending.get("turn") === "on" : isOn;
        return <button name="turn" value={shown ? "off" : "on"} {...button(shown)} />;
      }}
    </ButtonForm>
  );
}
