import type { Task } from "graphile-worker";
import { z } from "zod";
import { database } from "#worker/database.ts";

const place = z.object({
  creatorId: z.guid(),
  rank: z.number().nullable(),
  id: z.guid().nullable(),
});

/** Has search find a creator's videos by their new name or username. */
export const indexByline: Task = async (payload) => {
  const { creatorId, rank, id } = place.parse(payload);
  await database()`select private.index_byline(${creatorId}, ${rank}, ${id})`;
};
