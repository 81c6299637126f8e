import { getInputProps, type FieldMetadata } from "@conform-to/react";
import { X } from "lucide-react";
import { useEffect, useRef, useState, type ReactElement, type ReactNode } from "react";
import { PICTURE_MEGABYTES } from "#app/lib/fields.ts";
import { Button, buttonClass } from "./button.tsx";
import { FieldError } from "./fields.tsx";

interface Props {
  form: { validate: (options: { name: string }) => void };
  field: FieldMetadata<File | undefined>;
  label: string;
  megabytes?: number;
  /** Draws the chosen picture, or the present one while `url` is undefined. */
  preview: (url: string | undefined) => ReactNode;
}

export function PicturePicker({
  form,
  field,
  label,
  megabytes = PICTURE_MEGABYTES,
  preview,
}: Props): ReactElement {
  const input = useRef<HTMLInputElement>(null);
  const [chosen, setChosen] = useState<{ name: string; url: string }>();
  const [drawableUrl, setDrawableUrl] = useState<string>();

  useEffect(() => {
    if (!chosen) return;
    // The server converts formats that this browser cannot draw, such as HEIC.
    const image = Object.assign(new Image(), { src: chosen.url });
    image.onload = () => setDrawableUrl(chosen.url);
    return () => URL.revokeObjectURL(chosen.url);
  }, [chosen]);

  function showChoice(): void {
    const file = input.current?.files?.[0];
    setChosen(file && { name: file.name, url: URL.createObjectURL(file) });
    // A file that is too large is refused at once, not on saving.
    form.validate({ name: field.name });
  }

  function remove(): void {
    if (input.current) input.current.value = "";
    showChoice();
  }

  return (
    <div className="flex flex-wrap items-center gap-4">
      {preview(chosen?.url === drawableUrl ? drawableUrl : undefined)}
      <div className="min-w-0 flex-1 basis-48">
        <div className="flex flex-wrap items-center gap-2">
          <input
            ref={input}
            {...getInputProps(field, { type: "file" })}
            accept="image/*,.heic,.heif"
            onChange={showChoice}
            // Without a script to show the choice, the browser's own control has to.
            className="peer file-input not-noscript:sr-only"
          />
          <label
            htmlFor={field.id}
            className={buttonClass(
              "secondary",
              "cursor-pointer outline-offset-2 outline-link peer-focus-visible:outline-2 noscript:sr-only",
            )}
          >
            {label}
          </label>
          {chosen && (
            <Button type="button" look="quiet" onClick={remove}>
              <X /> Remove
            </Button>
          )}
        </div>
        <p className="mt-1.5 truncate text-sm text-muted">
          {chosen ? `To be saved: ${chosen.name}` : `Any picture below ${megabytes} MB`}
        </p>
        <FieldError field={field} />
      </div>
    </div>
  );
}
