import { z } from "zod";
import { editFormSchema, timeSchema } from "#app/features/videos/schema.ts";
import { requiredText } from "#app/lib/fields.ts";
import { MAX_LINE, SLOW_MODES } from "./stream.ts";

export const goLiveSchema = editFormSchema
  .pick({ title: true, visibility: true, audience: true, tierId: true, price: true })
  .extend(timeSchema.shape);

export const lineSchema = z.object({
  line: requiredText({ label: "A message", max: MAX_LINE }),
  clientId: requiredText({ label: "clientId", max: 100 }).optional(),
});
export const lineIdSchema = z.object({ lineId: z.guid({ error: "Message not found" }) });

const NOT_A_WAIT = "Choose a wait from the list";

export const slowModeSchema = z.object({
  seconds: z.number(NOT_A_WAIT).refine((seconds) => SLOW_MODES.includes(seconds), NOT_A_WAIT),
});
