import { z } from "zod";
import { MEGABYTE } from "#app/lib/fields.ts";
import { ENCODINGS } from "./encodings.ts";
import { LANGUAGES } from "./languages.ts";

export const NO_LANGUAGE = "Choose a language";
export const NO_CAPTIONS_FILE = "Please select a file first";

/** Of captions that a video has, whose language need not be one on offer. */
export const languageTag = z.string().regex(/^[a-z]{2,3}(-[A-Za-z0-9]{2,4})?$/);

/** Part of the edit form, which can be saved with no captions chosen. */
export const captionsSchema = z.object({
  language: z.enum(LANGUAGES, { error: NO_LANGUAGE }).optional(),
  captions: z
    .file({ error: NO_CAPTIONS_FILE })
    .max(MEGABYTE, "Captions must be at most 1 MB")
    .optional(),
  encoding: z
    .enum(
      ENCODINGS.map(({ label }) => label),
      { error: "Choose an encoding from the list" },
    )
    .optional(),
});
