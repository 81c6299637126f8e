import { z } from "zod";
import { audienceSchema } from "#app/features/videos/schema.ts";

/** What the browser's uploader asks of the site. The bytes themselves go straight to Storage. */
export const uploadStepSchema = z.discriminatedUnion("step", [
  audienceSchema.extend({
    step: z.literal("begin"),
    name: z.string().max(1024),
    size: z.int(),
    clientId: z.string().optional(),
  }),
  audienceSchema.extend({ step: z.literal("audience"), videoId: z.guid() }),
  z.object({ step: z.enum(["finish", "cancel"]), videoId: z.guid() }),
]);
