import { z } from "zod";

// A box that is not ticked sends nothing.
const isOn = z.boolean().default(false);

export const preferencesSchema = z.object({
  comment: isOn,
  reply: isOn,
  mention: isOn,
  follower: isOn,
  newVideo: isOn,
  live: isOn,
  reminder: isOn,
  videoReady: isOn,
  videoFailed: isOn,
  email: isOn,
});

export type Preferences = z.infer<typeof preferencesSchema>;
