import { z } from "zod";

export const removalSchema = z.object({
  videoId: z.guid({ error: "Choose a video to remove" }),
});
