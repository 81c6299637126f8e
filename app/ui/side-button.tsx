// Buttons that do something else than save the edit form that they belong to. They send that form
// along, because without JavaScript its typing would otherwise be gone from the page that follows.
import { useNavigation } from "@remix-run/react";
import type { ComponentProps, ReactElement } from "react";
import { parseValues, type Values } from "#app/lib/edits.ts";
import type { Toggle } from "./button-form.tsx";
import { Button } from "./button.tsx";
import { useHydrated } from "./use-hydrated.ts";

/** An `intent`, and whatever names its subject. The action reads them with `askedIn`. */
type Fields = { intent: string } & Record<string, string>;

/** Makes a side button of any `<button>`. */
export function sideButtonProps(fields: Fields): ComponentProps<"button"> {
  return { name: "side", value: JSON.stringify(fields), formNoValidate: true };
}

/** The fields of the side button whose post is on its way, if one is. */
export function usePressed(): Values {
  return parseValues(useNavigation().formData?.get("side"));
}

interface Props extends ComponentProps<typeof Button> {
  fields: Fields;
  /** Its label while the post is on its way. */
  busy: string;
}

export function SideButton({ fields, busy, ...button }: Props): ReactElement {
  const isBusy = usePressed().intent === fields.intent;
  return <Button {...sideButtonProps(fields)} busy={isBusy && busy} {...button} />;
}

/** `Toggle`, as a side button. */
export function SideToggle(props: ComponentProps<typeof Toggle>): ReactElement {
  const { fields, anchor, isOn, button } = props;
  const pressed = usePressed();
  const shown = pressed.intent === fields.intent ? pressed.turn === "on" : isOn;
  const hasScript = useHydrated();
  return (
    <button
      {...sideButtonProps({ ...fields, turn: shown ? "off" : "on" })}
      formAction={anchor && !hasScript ? `#${anchor}` : undefined}
      {...button(shown)}
    />
  );
}

/** Enter in a field presses a form's first button. This goes before any side button, and saves. */
export function SaveOnEnter({ form }: { form?: string }): ReactElement {
  return <button form={form} tabIndex={-1} aria-hidden className="sr-only" />;
}
