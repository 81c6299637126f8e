import { useEffect, useRef, useState } from "react";
import { trySite } from "#app/platform/site-calls.client.ts";
import type { Chat } from "./chat.ts";
import { Typist, onlyIfAllowed, typingListener } from "./typing.ts";

interface Typing {
  isOtherTyping: boolean;
  onKeystroke: () => void;
  onSent: () => void;
}

export function useTyping({ id, otherUser }: Chat, viewerId: string): Typing {
  const [isOtherTyping, setIsOtherTyping] = useState(false);
  const typist = useRef<Typist>();

  useEffect(() => {
    const left = new AbortController();
    const isAllowed = async () => (await trySite<boolean>(`chats/${id}/typing`)) === true;
    import("#app/platform/realtime.client.ts").then(
      ({ joinTopic }) => {
        const send = joinTopic(
          `chat:${id}`,
          typingListener(otherUser.id, onlyIfAllowed(isAllowed, setIsOtherTyping)),
          left.signal,
        );
        const announce = onlyIfAllowed(isAllowed, (isTyping) =>
          send(isTyping ? "userTyping" : "userStopTyping", { userId: viewerId }),
        );
        typist.current = new Typist((event) => announce(event === "userTyping"));
      },
      () => undefined,
    );
    return () => {
      typist.current?.stop();
      left.abort();
    };
  }, [id, otherUser.id, viewerId]);

  return {
    isOtherTyping,
    onKeystroke: () => typist.current?.keystroke(),
    onSent: () => typist.current?.stop(),
  };
}
