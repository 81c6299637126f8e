import type { Chat, Line } from "./stream.ts";

const MOST_SHOWN = 100;
/** A line has its time a moment before it can be read. */
const SLOWEST_COMMIT_MS = 2000;

/** What has been broadcast since the page was opened. */
export interface Heard {
  sent: Line[];
  deletedIds: string[];
}

export const NOTHING_HEARD: Heard = { sent: [], deletedIds: [] };

export function hear(heard: Heard, event: string, payload: unknown): Heard {
  const line = payload as Line;
  if (event === "lineSent") return { ...heard, sent: [...heard.sent, line].slice(-MOST_SHOWN) };
  if (event !== "lineDeleted") return heard;
  return { ...heard, deletedIds: [...heard.deletedIds, line.id].slice(-MOST_SHOWN) };
}

/** The chat as it was last fetched is the truth. Broadcasts add what came after. */
export function linesToShow(
  { lines, readAt, blockedIds }: Chat,
  { sent, deletedIds }: Heard,
): Line[] {
  const all = [...lines, ...sent.filter(({ sentAt }) => sentAt > readAt - SLOWEST_COMMIT_MS)];
  return [...new Map(all.map((line) => [line.id, line])).values()]
    .filter(({ id, author }) => !deletedIds.includes(id) && !blockedIds.includes(author.id))
    .sort((a, b) => a.sentAt - b.sentAt)
    .slice(-MOST_SHOWN);
}
