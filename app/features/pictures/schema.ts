import { z } from "zod";
import { MEGABYTE } from "#app/lib/fields.ts";
import { MAX_FILES_AT_ONCE, PICTURE_NOT_FOUND } from "./picture.ts";

const NO_FILE = "Please select a file first";
const MAX_MEGABYTES_AT_ONCE = 100;

/** Each file is judged by itself later, so that a bad one does not take the others with it. */
export const uploadSchema = z.object({
  pictures: z
    .array(z.file({ error: NO_FILE }), { error: NO_FILE })
    .min(1, NO_FILE)
    .max(MAX_FILES_AT_ONCE, `Choose at most ${MAX_FILES_AT_ONCE} files at a time`)
    .refine(
      (files) =>
        files.reduce((bytes, { size }) => bytes + size, 0) <= MAX_MEGABYTES_AT_ONCE * MEGABYTE,
      `Choose at most ${MAX_MEGABYTES_AT_ONCE} MB of files at a time`,
    ),
});

export const pictureIdSchema = z.object({ pictureId: z.guid({ error: PICTURE_NOT_FOUND }) });
