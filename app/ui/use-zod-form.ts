import { useForm, type DefaultValue, type SubmissionResult } from "@conform-to/react";
import { parseWithZod } from "@conform-to/zod/v4";
import { useActionData, useNavigation } from "@remix-run/react";
import { useEffect, useRef } from "react";
import type { z } from "zod";
import { noFields } from "#app/lib/fields.ts";

type Values = Record<string, unknown>;
type Conform<Schema extends z.ZodType<Values, Values>> = ReturnType<
  typeof useForm<z.input<Schema>, z.output<Schema>>
>;

interface Options<Schema extends z.ZodType<Values, Values>> {
  /** For a form that has buttons outside it. */
  id?: string;
  /** Where a page has several forms, the value of this one's `intent` field. */
  intent?: string;
  defaultValue?: DefaultValue<z.input<Schema>>;
  /** For a form that adds something, and should be empty for the next. */
  clearsOnSuccess?: boolean;
}

interface ZodForm<Schema extends z.ZodType<Values, Values>> {
  form: Conform<Schema>[0];
  fields: Conform<Schema>[1];
  isPending: boolean;
  /** What went wrong that no one field is to blame for. Each new submit clears it. */
  error: string | undefined;
}

/** A form that is checked in the browser by the schema that its route's action uses. */
export function useZodForm<Schema extends z.ZodType<Values, Values>>(
  schema: Schema,
  { id, intent, defaultValue, clearsOnSuccess }: Options<Schema> = {},
): ZodForm<Schema> {
  const { formData } = useNavigation();
  const isSent = formData !== undefined && (formData.get("intent") ?? undefined) === intent;
  const isPending = isSent && !formData.has("side");
  const result = useActionData<{ result?: SubmissionResult }>()?.result;
  const isOurs = result?.initialValue?.intent === intent;

  const [form, fields] = useForm<z.input<Schema>, z.output<Schema>>({
    id,
    defaultValue,
    lastResult: isOurs && !isSent ? result : null,
    // A `SideButton` does not save the form, so a mistake in the form does not stop it.
    onValidate: ({ formData }) =>
      parseWithZod(formData, { schema: formData.has("side") ? (noFields as never) : schema }),
    shouldRevalidate: "onInput",
  });

  const wasPending = useRef(false);
  useEffect(() => {
    // A success is a redirect, which leaves no result.
    const hasSucceeded = wasPending.current && !isPending && !result;
    // Conform hears the element's reset. Its own would leave the inputs as they are.
    if (clearsOnSuccess && hasSucceeded) document.forms.namedItem(form.id)?.reset();
    wasPending.current = isPending;
  });

  return { form, fields, isPending, error: isSent ? undefined : form.errors?.[0] };
}
