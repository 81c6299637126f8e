import type { Values } from "#app/lib/edits.ts";

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

function show(control: Control, value: string | boolean): void {
  if (control instanceof HTMLInputElement && ["checkbox", "radio"].includes(control.type)) {
    control.checked = value === true || value === control.value;
  } else if (value !== "" || !(control instanceof HTMLSelectElement)) {
    control.value = String(value);
  }
}

/** Puts these values in a form's controls, as if they had been typed. */
export function showValues(form: HTMLFormElement, values: Values): void {
  const controls = [...form.querySelectorAll<Control>("input, select, textarea")].filter(
    ({ name }) => Object.hasOwn(values, name),
  );
  for (const control of controls) show(control, values[control.name] ?? "");
  // Conform reads the whole form again at any one input.
  controls[0]?.dispatchEvent(new Event("input", { bubbles: true }));
}
