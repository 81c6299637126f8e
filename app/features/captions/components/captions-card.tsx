import { getInputProps, getSelectProps, type FieldMetadata } from "@conform-to/react";
import { Captions, X } from "lucide-react";
import type { ReactElement } from "react";
import type { CaptionsPreview } from "#app/features/captions/captions.server.ts";
import { ENCODINGS } from "#app/features/captions/encodings.ts";
import { formatClock, formatCount } from "#app/lib/format.ts";
import { iconButtonClass } from "#app/ui/button.tsx";
import { Card } from "#app/ui/card.tsx";
import { Field } from "#app/ui/fields.tsx";
import { SideButton, sideButtonProps } from "#app/ui/side-button.tsx";
import { useTimesUsed } from "#app/ui/use-accepted.ts";

interface Props {
  /** The edit form's fields of `captionsSchema`. */
  fields: Record<"language" | "encoding", FieldMetadata<string | undefined>> & {
    captions: FieldMetadata<File | undefined>;
  };
  /** Named by the server: browsers differ in what they call a language, and in how they sort. */
  languages: { tag: string; name: string }[];
  present: CaptionsPreview[];
}

function SavedCaptions({ preview }: { preview: CaptionsPreview }): ReactElement {
  const { language, name, firstCues, laterLine, leftOut } = preview;
  const lines = [
    ...firstCues.map(({ start, words }) => ({ when: formatClock(start), words })),
    ...(laterLine ? [{ when: "Later", words: laterLine }] : []),
  ];
  return (
    <div role="group" aria-label={`${name} captions`} className="rounded-xl border bg-page text-sm">
      <div className="flex items-center gap-3 pl-3.5">
        <Captions className="size-4 text-muted" />
        <span className="flex-1 font-medium">{name}</span>
        <button
          {...sideButtonProps({ intent: "remove-captions", language })}
          aria-label={`Remove ${name} captions`}
          className={iconButtonClass}
        >
          <X />
        </button>
      </div>
      <ol className="grid grid-cols-1 gap-1.5 border-t px-3.5 py-3">
        {lines.map(({ when, words }, index) => (
          <li key={index} className="flex gap-3">
            <span className="min-w-9 shrink-0 text-muted tabular-nums">{when}</span>
            <span lang={language} className="min-w-0 flex-1 typed">
              {words}
            </span>
          </li>
        ))}
      </ol>
      {leftOut > 0 && (
        <p className="border-t px-3.5 py-3 text-danger">
          {formatCount(leftOut, "cue")} could not be read, and {leftOut === 1 ? "was" : "were"} left
          out. Check the times in the file.
        </p>
      )}
    </div>
  );
}

function NewCaptions({ fields, languages }: Omit<Props, "present">): ReactElement {
  const { language, captions, encoding } = fields;
  return (
    <>
      <Field field={language} label="Language">
        <select {...getSelectProps(language)} className="input">
          <option value="">Choose a language</option>
          {languages.map(({ tag, name }) => (
            <option key={tag} value={tag}>
              {name}
            </option>
          ))}
        </select>
      </Field>
      <Field field={captions} label="SRT, VTT, SBV or ASS file">
        <input
          {...getInputProps(captions, { type: "file" })}
          accept=".srt,.vtt,.sbv,.ass,.ssa,text/*"
          className="file-input"
        />
      </Field>
      <Field
        field={encoding}
        label="Encoding"
        hint="If the letters come out wrong, choose one and add the file again."
      >
        <select
          {...getSelectProps(encoding, { ariaDescribedBy: encoding.descriptionId })}
          className="input"
        >
          <option value="">Automatic</option>
          {ENCODINGS.map(({ label, name }) => (
            <option key={label} value={label}>
              {name}
            </option>
          ))}
        </select>
      </Field>
    </>
  );
}

/** Goes inside the edit form. */
export function CaptionsCard({ fields, languages, present }: Props): ReactElement {
  return (
    <Card title="Captions">
      <div className="grid grid-cols-1 gap-4">
        {present.map((preview) => (
          <SavedCaptions key={preview.language} preview={preview} />
        ))}
        <NewCaptions key={useTimesUsed("captions")} fields={fields} languages={languages} />
        <SideButton fields={{ intent: "add-captions" }} look="secondary" busy="Adding...">
          Add Captions
        </SideButton>
      </div>
    </Card>
  );
}
