import { getInputProps, getSelectProps, type FieldMetadata } from "@conform-to/react";
import type { ReactElement } from "react";
import { FieldError, labelClass } from "#app/ui/fields.tsx";
import { ZoneSelect } from "#app/ui/zone-select.tsx";

interface Props {
  fields: Record<"publishAt" | "timeZone", FieldMetadata<string | undefined>>;
  zones: string[];
  /** No time was chosen before. */
  isNew: boolean;
  label: string;
  hint: string;
}

/** The fields of `timeSchema`. */
export function TimeFields({ fields, zones, isNew, label, hint }: Props): ReactElement {
  const { publishAt, timeZone } = fields;
  return (
    <>
      <div>
        <label htmlFor={publishAt.id} className={labelClass}>
          {label}
        </label>
        <input
          {...getInputProps(publishAt, {
            type: "datetime-local",
            ariaDescribedBy: publishAt.descriptionId,
          })}
          className="input"
        />
        <FieldError field={publishAt} />
        <p id={publishAt.descriptionId} className="mt-1.5 text-sm text-muted">
          {hint}
        </p>
      </div>
      <div>
        <label htmlFor={timeZone.id} className={labelClass}>
          Time zone
        </label>
        <ZoneSelect {...getSelectProps(timeZone)} zones={zones} isNew={isNew} />
        <FieldError field={timeZone} />
      </div>
    </>
  );
}
