import { getInputProps, getTextareaProps, type FieldMetadata } from "@conform-to/react";
import type { ComponentProps, ReactElement, ReactNode } from "react";
import { fieldErrorProps } from "./refusal.ts";

interface Labelled<Metadata = FieldMetadata<string | number | undefined>> {
  field: Metadata;
  label: string;
  hint?: ReactNode;
}

export const labelClass = "mb-1.5 block text-sm font-medium";

export function FieldError({
  field,
}: {
  field: { errorId: string; errors?: string[] };
}): ReactNode {
  if (!field.errors?.length) return null;
  return (
    <p id={field.errorId} {...fieldErrorProps}>
      {field.errors[0]}
    </p>
  );
}

interface FieldProps extends Labelled<
  Pick<FieldMetadata, "id" | "errorId" | "descriptionId" | "errors">
> {
  children: ReactNode;
}

/** Puts a label, an error and a hint around any control. */
export function Field({ field, label, hint, children }: FieldProps): ReactElement {
  return (
    <div>
      <label htmlFor={field.id} className={labelClass}>
        {label}
      </label>
      {children}
      <FieldError field={field} />
      {hint && (
        <p id={field.descriptionId} className="mt-1.5 text-sm text-muted">
          {hint}
        </p>
      )}
    </div>
  );
}

const describedBy = ({ field, hint }: Labelled) => ({
  ariaDescribedBy: hint ? field.descriptionId : undefined,
});

type TextFieldProps = Labelled & ComponentProps<"input"> & { type?: "text" | "email" | "password" };

export function TextField({
  field,
  label,
  hint,
  type = "text",
  ...input
}: TextFieldProps): ReactElement {
  const labelled = { field, label, hint };
  return (
    <Field {...labelled}>
      <input
        className="input"
        {...getInputProps(field, { type, ...describedBy(labelled) })}
        {...input}
      />
    </Field>
  );
}

export function TextArea({
  field,
  label,
  hint,
  ...input
}: Labelled & ComponentProps<"textarea">): ReactElement {
  const labelled = { field, label, hint };
  return (
    <Field {...labelled}>
      <textarea
        className="input"
        dir="auto"
        {...getTextareaProps(field, describedBy(labelled))}
        {...input}
      />
    </Field>
  );
}
