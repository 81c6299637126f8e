import type { Chat, Line } from "./stream.ts";

const MOST_SHOWN = 100;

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

/** The chat as it was last fetched is the truth, up to its newest line. Broadcasts add what came after. */
export function linesToShow({ lines, blockedIds }: Chat, { sent, deletedIds }: Heard): Line[] {
  const knownUntil = lines.at(-1)?.sentAt ?? 0;
  const all = [...lines, ...sent.filter(({ sentAt }) => sentAt >= knownUntil)];
  return [...new Map(all.map((line) => [line.id, line])).values()]
    .filter(({ id, author }) => !deletedIds.includes(id) && !blockedIds.includes(author.id))
    .sort((a, b) => a.sentAt - b.sentAt)
    .slice(-MOST_SHOWN);
}
