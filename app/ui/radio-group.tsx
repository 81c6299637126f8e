import { getInputProps, type FieldMetadata } from "@conform-to/react";
import type { ReactElement } from "react";
import { FieldError, labelClass } from "./fields.tsx";

export interface Option {
  value: string;
  label: string;
  /** What follows from choosing it. */
  effect?: string;
}

interface Props {
  field: FieldMetadata<string | undefined>;
  legend: string;
  options: Option[];
  /** The value to start with, where the form has no default for the field. */
  fallback?: string;
}

export function RadioGroup({ field, legend, options, fallback }: Props): ReactElement {
  return (
    <fieldset className="min-w-0">
      <legend className={labelClass}>{legend}</legend>
      <div className="grid grid-cols-1 gap-2">
        {options.map(({ value, label, effect }) => {
          const { key, ...radio } = getInputProps(field, { type: "radio", value });
          return (
            <label
              key={`${key} ${value}`}
              className="flex min-h-12 cursor-pointer items-center justify-between gap-3 rounded-xl border bg-page px-3.5 py-2.5 text-sm has-checked:border-link"
            >
              <span className="min-w-0 wrap-anywhere">
                <span className="block font-medium">{label}</span>
                {effect && <span className="text-muted">{effect}</span>}
              </span>
              <input
                {...radio}
                defaultChecked={value === (field.initialValue ?? fallback)}
                id={`${field.id}-${value}`}
                className="size-4 shrink-0 accent-link"
              />
            </label>
          );
        })}
      </div>
      <FieldError field={field} />
    </fieldset>
  );
}
