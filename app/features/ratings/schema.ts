import { z } from "zod";
import { text } from "#app/lib/fields.ts";

const CHOOSE = "Choose from 1 to 5 stars";

export const ratingSchema = z.object({
  stars: z.number({ error: CHOOSE }).int(CHOOSE).min(1, CHOOSE).max(5, CHOOSE),
  feedback: text({ label: "Feedback", max: 2000 }).optional(),
});

export type Rating = z.infer<typeof ratingSchema>;

export const RATING_PARTS = { stars: "The number of stars", feedback: "Feedback" };
