import { z } from "zod";
import { parseUrl } from "#app/lib/addresses.ts";
import { requiredText, text } from "#app/lib/fields.ts";
import { isTimeZone } from "#app/lib/zones.ts";
import { parseDaysOff, parseHours } from "./hours.ts";

const NOT_A_LINK = "The link must be an https address, such as https://meet.jit.si/your-room";

// A box that is not ticked sends nothing.
const isTicked = z.boolean().default(false);

const timeZone = text({ label: "Time zone", max: 64 }).refine(
  isTimeZone,
  "Choose a time zone from the list",
);

const link = requiredText({ label: "Meeting link", max: 500 })
  .transform((given) => parseUrl(given)?.href ?? "")
  .refine((url) => /^https:\/\/[!-~]{1,492}$/.test(url), NOT_A_LINK);

const hours = text({ label: "Hours", max: 100 })
  .refine(
    (given) => !given.includes("\n") && parseHours(given),
    "Write hours in order, on the 24-hour clock, such as 09:00-12:00, 14:00-17:00",
  )
  .optional();

function whole(label: string, min: number, max: number) {
  const error = `${label} must be a whole number from ${min} to ${max}`;
  return z.number({ error }).int(error).min(min, error).max(max, error);
}

export const availabilitySchema = z.object({
  isOpen: isTicked,
  timeZone,
  monday: hours,
  tuesday: hours,
  wednesday: hours,
  thursday: hours,
  friday: hours,
  saturday: hours,
  sunday: hours,
  daysOff: text({ label: "Days off", max: 2500 })
    .refine(
      parseDaysOff,
      "Write each day off as 2030-12-25, or several as 2030-08-01 to 2030-08-14",
    )
    .optional(),
  minutes: whole("Length", 10, 240),
  noticeHours: whole("Notice", 0, 720),
  bufferMinutes: whole("Buffer", 0, 240),
  price: text({ label: "Price", max: 20 }).optional(),
  isForMembers: isTicked,
  link,
});

export const AVAILABILITY_PARTS = {
  isOpen: "Take bookings",
  link: "Meeting link",
  timeZone: "Time zone",
  monday: "Monday",
  tuesday: "Tuesday",
  wednesday: "Wednesday",
  thursday: "Thursday",
  friday: "Friday",
  saturday: "Saturday",
  sunday: "Sunday",
  daysOff: "Days off",
  minutes: "Length (minutes)",
  noticeHours: "Notice (hours)",
  bufferMinutes: "Buffer (minutes)",
  price: "Price",
  isForMembers: "Members only",
};

const start = z.iso.datetime({ error: "Choose a time" });

export const moveSchema = z.object({ start, givesUpRefund: isTicked });

export const bookingSchema = z.object({
  start,
  timeZone,
  note: text({ label: "Note", max: 1000 }).optional(),
  /** As it was shown. */
  price: z.int32({ error: "Reload the page, and try again" }).optional(),
});

export const linkSchema = z.object({ link });

export const cancelSchema = z.object({ expectsRefund: isTicked });

const STATEMENT = { label: "What happened", max: 1000 };

export const noShowSchema = z.object({ statement: text(STATEMENT).optional() });

export const contestSchema = z.object({ statement: requiredText(STATEMENT, "Say what happened") });

export const decisionSchema = z.object({
  callId: z.guid({ error: "Call not found" }),
  verdict: z.enum(["refund", "reject"], { error: "Choose whether to refund the call" }),
  reason: requiredText({ label: "A reason", max: 500 }),
});
