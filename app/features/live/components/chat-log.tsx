import { useLocation } from "@remix-run/react";
import { ArrowDown } from "lucide-react";
import {
  useCallback,
  useEffect,
  useRef,
  type ComponentProps,
  type ReactElement,
  type UIEvent,
} from "react";
import { EARLIER, type Chat } from "#app/features/live/stream.ts";
import { useScrollBack } from "#app/features/live/use-scroll-back.ts";
import { ChatLine } from "./chat-line.tsx";

/** In pixels: within this of the end, the reader is at the newest line. */
const AT_END = 24;
const LOAD_AHEAD = 200;

interface LinkProps extends Pick<ComponentProps<"a">, "className" | "children"> {
  cursor?: string;
  onPress: () => unknown;
}

/** Without a script, it leads to the page with the lines before the cursor, or else the newest. */
function LinesLink({ cursor, onPress, className, children }: LinkProps): ReactElement {
  const { pathname, search } = useLocation();
  const query = new URLSearchParams(search);
  if (cursor) query.set(EARLIER, cursor);
  else query.delete(EARLIER);
  return (
    <a
      href={`${pathname}?${query}#chat`}
      rel="nofollow"
      className={className}
      onClick={(event) => {
        event.preventDefault();
        onPress();
      }}
    >
      {children}
    </a>
  );
}

interface Props {
  streamId: string;
  chat: Chat;
  /** How many lines the viewer has typed. Each brings them back to the newest. */
  typed: number;
  creatorId: string;
  viewerId: string | undefined;
}

export function ChatLog({ streamId, chat, typed, ...people }: Props): ReactElement {
  const log = useRef<HTMLDivElement>(null);
  const back = useScrollBack(streamId, chat);
  const { lines, earlier, resume } = back;

  const showNewest = useCallback(() => {
    resume();
    log.current?.scrollTo({ top: 0 });
  }, [resume]);
  useEffect(() => {
    if (typed > 0) showNewest();
  }, [typed, showNewest]);

  function follow({ currentTarget }: UIEvent): void {
    // A reversed box counts from its end, in negative numbers.
    const { scrollTop, scrollHeight, clientHeight } = currentTarget;
    if (-scrollTop < AT_END) return resume();
    back.pause();
    if (scrollHeight - clientHeight + scrollTop < LOAD_AHEAD) void back.loadEarlier();
  }

  return (
    <div className="relative flex min-h-0 flex-1 flex-col">
      {/* Reversed, it stays at its newest line with no script, and stays put as earlier ones come. */}
      <div
        ref={log}
        role="log"
        aria-label="Messages"
        aria-live={back.isPaused ? "off" : undefined}
        tabIndex={0}
        onScroll={follow}
        className="flex flex-1 flex-col-reverse overflow-y-auto py-2 text-sm [overflow-anchor:none]"
      >
        <ul>
          {lines.map((line) => (
            <ChatLine key={line.id} line={line} {...people} />
          ))}
        </ul>
        {earlier && (
          <LinesLink cursor={earlier} onPress={back.loadEarlier} className="mx-auto p-2 link">
            {back.hasFailed ? "Earlier messages failed to load. Try again" : "Earlier messages"}
          </LinesLink>
        )}
        {lines.length === 0 && <p className="m-auto text-muted">No messages yet.</p>}
      </div>
      {back.isPaused && (
        <LinesLink
          onPress={showNewest}
          className="absolute inset-x-0 bottom-2 mx-auto flex w-fit items-center gap-1.5 rounded-full bg-ink px-3.5 py-2 text-xs font-semibold text-page shadow-lg"
        >
          <ArrowDown className="size-3.5" /> Newest messages
        </LinesLink>
      )}
    </div>
  );
}
