import { z } from "zod";
import { parseClock } from "#app/lib/clock.ts";
import { pictureFile, requiredText, text } from "#app/lib/fields.ts";
import { PRICE } from "#app/lib/money.ts";
import { isTimeZone } from "#app/lib/zones.ts";
import { originalChoicesSchema } from "./original-schema.ts";
import { AUDIENCES, MAX_TITLE, VISIBILITIES } from "./video.ts";

const visibility = z
  .string({ error: "Visibility is required" })
  .transform((given) => VISIBILITIES.find((known) => known.toLowerCase() === given.toLowerCase()))
  .pipe(z.enum(VISIBILITIES, { error: "Visibility must be Private, Unlisted or Public" }));

const editVideoSchema = z.object({
  title: requiredText({ label: "Title", max: MAX_TITLE }),
  description: text({ label: "Description", max: 5000 }).optional(),
  paidDescription: text({ label: "The part for those with access", max: 5000 }).optional(),
  visibility,
  thumbnail: pictureFile("Thumbnail").optional(),
  audience: z.enum(AUDIENCES, { error: "Audience must be everyone, members or buyers" }).optional(),
  tierId: z.guid({ error: "Choose one of your tiers" }).optional(),
});

const NOT_A_PRICE = `must be a whole number from ${PRICE.min} to ${PRICE.max}`;

const flag = z.stringbool({ error: "must be true or false" }).optional();

export const despiteBuyersSchema = z.object({
  despiteBuyers: flag.describe(
    "Needed to hide or delete a video that was bought. Buyers of the last 90 days are refunded.",
  ),
});

/** An API call leaves as it is whatever it does not send. */
export const videoChangesSchema = editVideoSchema.partial().extend({
  ...despiteBuyersSchema.shape,
  stopSelling: flag.describe("Makes a bought video Unlisted, and for its buyers alone."),
  price: z.coerce
    .number(NOT_A_PRICE)
    .int(NOT_A_PRICE)
    .min(PRICE.min, NOT_A_PRICE)
    .max(PRICE.max, NOT_A_PRICE)
    .optional()
    .describe("In the smallest unit of the site's currency."),
});

export const timeSchema = z.object({
  publishAt: z
    .string()
    .regex(
      /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d)?$/,
      "Give a date and a time, such as 2030-01-31 18:00",
    )
    .optional(),
  timeZone: text({ label: "Time zone", max: 64 })
    .refine(isTimeZone, "Choose a time zone from the list")
    .default("UTC"),
});

export const editFormSchema = editVideoSchema.extend({
  loadedVisibility: z.string().optional(),
  price: text({ label: "Price", max: 20 }).optional(),
  loadedAudience: z.string().optional(),
  despiteBuyers: z.enum(["on", "stop-selling"], { error: "Choose one of these" }).optional(),
  ...timeSchema.shape,
  ...originalChoicesSchema.shape,
  announce: z.boolean().default(false),
  loadedPublishAt: z.string().optional(),
});

type EditFormValues = z.infer<typeof editFormSchema>;

export type Schedule = Pick<
  EditFormValues,
  "publishAt" | "timeZone" | "announce" | "loadedPublishAt"
>;

export interface AudienceChange extends Pick<EditFormValues, "audience" | "tierId"> {
  price?: string | number;
}

export type VideoChanges = Omit<z.infer<typeof videoChangesSchema>, "price"> &
  AudienceChange & { schedule?: Schedule };

/** The same for two choices that mean the same. */
export function audienceKey({ audience, tierId, price }: AudienceChange): string {
  return `${audience} ${audience === "members" ? tierId : ""}${audience === "buyers" ? price : ""}`.trim();
}

/** What a saved form asks for. */
export function changesIn(form: EditFormValues): VideoChanges {
  // Conform reads an emptied field as a missing one.
  const { title, description = "", paidDescription = "", thumbnail, visibility } = form;
  const { publishAt, timeZone, announce, loadedPublishAt, audience, tierId, price } = form;
  // A form that was opened before the video went Private, or paid, must not open it again.
  return {
    title,
    description,
    thumbnail,
    despiteBuyers: form.despiteBuyers === "on",
    stopSelling: form.despiteBuyers === "stop-selling",
    ...(audience && { paidDescription }),
    schedule: { publishAt, timeZone, announce, loadedPublishAt },
    ...(visibility !== form.loadedVisibility && { visibility }),
    ...(audience && audienceKey(form) !== form.loadedAudience && { audience, tierId, price }),
  };
}

export const frameSchema = z.object({
  time: requiredText({ label: "Time", max: 20 })
    .transform(parseClock)
    .pipe(z.number({ error: "Write the time as minutes and seconds, such as 1:30" })),
});
