import { useCallback, useRef, useState } from "react";
import { cursorAt } from "#app/lib/paging.ts";
import { fetchResource } from "#app/platform/site-calls.client.ts";
import { stillThere } from "./lines.ts";
import type { Chat, Lines } from "./stream.ts";

interface ScrollBack {
  lines: Lines["lines"];
  /** The cursor of the lines before these, if there are any. */
  earlier: string | undefined;
  /** Whether new lines are being held back. */
  isPaused: boolean;
  hasFailed: boolean;
  pause: () => void;
  resume: () => void;
  loadEarlier: () => Promise<void>;
}

/** While someone reads earlier lines, the chat stands still. New lines would move what they read. */
export function useScrollBack(streamId: string, chat: Chat): ScrollBack {
  const [past, setPast] = useState(chat.past);
  const [hasFailed, setHasFailed] = useState(false);
  const asked = useRef<string>();

  const shown: Lines = past ?? chat;
  const [first] = shown.lines;
  const earlier = shown.hasEarlier && first ? cursorAt(first.sentAt, first.id) : undefined;

  async function loadEarlier(): Promise<void> {
    if (!earlier || asked.current === earlier) return;
    asked.current = earlier;
    setPast(shown);
    const page = await fetchResource<Lines>(`streams/${streamId}/lines?cursor=${earlier}`);
    asked.current = undefined;
    setHasFailed(!page);
    if (!page) return;
    setPast((now) =>
      now && now.lines[0] === first ? { ...page, lines: [...page.lines, ...now.lines] } : now,
    );
  }

  return {
    lines: past ? stillThere(past.lines, chat) : chat.lines,
    earlier,
    isPaused: past !== undefined,
    hasFailed,
    pause: () => setPast((now) => now ?? chat),
    resume: useCallback(() => setPast(undefined), []),
    loadEarlier,
  };
}
