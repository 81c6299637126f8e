import type { ReactNode } from "react";
import { isUnderWay, type Health, type Stream } from "#app/features/live/stream.ts";
import type { Video } from "#app/features/videos/video.ts";
import { SideButton } from "#app/ui/side-button.tsx";
import { Confirmed, TIME_FORM } from "./studio-cards.tsx";
import { openingWait } from "./studio-notices.tsx";

interface Props {
  video: Video;
  stream: Stream;
  health: Health;
}

/** What its creator can do to move a stream on. */
export function StreamButtons({ video, stream, health }: Props): ReactNode {
  const { phase, startsAt, isLate } = stream;
  if (phase === "waiting" && startsAt && !isLate) {
    return (
      <SideButton form={TIME_FORM} fields={{ intent: "start" }} busy="Going live...">
        Go Live
      </SideButton>
    );
  }
  if (!isUnderWay(phase)) return null;

  const isRehearsal = video.visibility !== "Public" && !video.publishedAt;
  return (
    <>
      {isRehearsal && (
        <Confirmed
          intent="open"
          label="Go Public"
          effect={`Your followers are told, and viewers get the picture in ${openingWait(health)}. The recording starts a few seconds from now. What you have sent so far is not kept, and viewers do not see the chat so far.`}
        />
      )}
      <Confirmed
        intent="end"
        label="End stream"
        effect="It cannot be started again. Its recording becomes a video at the same address."
      />
    </>
  );
}
