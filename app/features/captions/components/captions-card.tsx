import { getFormProps, getInputProps, getSelectProps } from "@conform-to/react";
import { Form } from "@remix-run/react";
import { Captions, X } from "lucide-react";
import type { ReactElement } from "react";
import { captionsSchema } from "#app/features/captions/schema.ts";
import { Button, iconButtonClass } from "#app/ui/button.tsx";
import { Card } from "#app/ui/card.tsx";
import { Field } from "#app/ui/fields.tsx";
import { Toast } from "#app/ui/toast.tsx";
import { useZodForm } from "#app/ui/use-zod-form.ts";

interface Props {
  /** Named by the server: browsers differ in what they call a language, and in how they sort. */
  languages: { tag: string; name: string }[];
  present: string[];
}

function AddCaptions({ languages }: Pick<Props, "languages">): ReactElement {
  const { form, fields, isPending, error } = useZodForm(captionsSchema, {
    intent: "add-captions",
  });
  return (
    <Form
      method="post"
      encType="multipart/form-data"
      preventScrollReset
      className="grid grid-cols-1 gap-4"
      {...getFormProps(form)}
    >
      <input type="hidden" name="intent" value="add-captions" />
      <Field field={fields.language} label="Language">
        <select {...getSelectProps(fields.language)} required className="input">
          <option value="">Choose a language</option>
          {languages.map(({ tag, name }) => (
            <option key={tag} value={tag}>
              {name}
            </option>
          ))}
        </select>
      </Field>
      <Field field={fields.captions} label="SRT or VTT file">
        <input
          {...getInputProps(fields.captions, { type: "file" })}
          accept=".srt,.vtt,text/*"
          required
          className="file-input"
        />
      </Field>
      <Button look="secondary" busy={isPending && "Adding..."}>
        Add Captions
      </Button>
      {error && <Toast isError message={error} />}
    </Form>
  );
}

export function CaptionsCard({ languages, present }: Props): ReactElement {
  return (
    <Card title="Captions">
      {languages
        .filter(({ tag }) => present.includes(tag))
        .map(({ tag, name }) => (
          <Form
            key={tag}
            method="post"
            preventScrollReset
            className="mb-4 flex items-center gap-3 rounded-xl border bg-page pl-3.5 text-sm"
          >
            <input type="hidden" name="language" value={tag} />
            <Captions className="size-4 text-muted" />
            <span className="flex-1 font-medium">{name}</span>
            <button
              name="intent"
              value="remove-captions"
              aria-label={`Remove ${name} captions`}
              className={iconButtonClass}
            >
              <X />
            </button>
          </Form>
        ))}
      <AddCaptions key={present.join()} languages={languages} />
    </Card>
  );
}
