import { z } from "zod";

export const originalChoicesSchema = z.object({
  /** Indexes of sound tracks: "1", or "1,2" for a mix. */
  sound: z
    .string()
    .regex(/^\d{1,4}(,\d{1,4}){0,31}$/, "Choose one of the file's sound tracks")
    .optional(),
  fileChapters: z.enum(["show", "hide"], { error: "Choose one of these" }).optional(),
});

export type OriginalChoices = z.infer<typeof originalChoicesSchema>;
