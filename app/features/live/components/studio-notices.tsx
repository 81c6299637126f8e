import type { ReactElement, ReactNode } from "react";
import type { Health, Stream } from "#app/features/live/stream.ts";
import type { Video } from "#app/features/videos/video.ts";
import { Alert } from "#app/ui/alert.tsx";
import { Age } from "#app/ui/time.tsx";
import { Countdown } from "./countdown.tsx";

export const noticeClass = "rounded-2xl border bg-surface p-4 text-sm";

const LONGEST_GOOD_KEYFRAME_SECONDS = 4.5;

/** How long newcomers wait for the last of seven earlier segments to leave the playlist. */
export function openingWait({ keyframeSeconds }: Health): string {
  return `about ${Math.ceil((8 * (keyframeSeconds ?? 2) + 2) / 10) * 10} seconds`;
}

export function EndNotice({ because }: { because: string }): ReactElement {
  return (
    <div role="status" className={noticeClass}>
      <p className="mb-1 font-semibold">The stream has ended</p>
      <p className="text-muted">{because}</p>
    </div>
  );
}

interface Props {
  video: Video;
  stream: Stream;
  health: Health;
}

/** What needs the creator at once. */
export function StudioAlerts({ video, stream, health }: Props): ReactNode {
  const { phase, secondsToEnd } = stream;
  const { refusal, endedBecause } = health;
  return (
    <>
      {secondsToEnd !== null && (
        <Alert title="Nothing is coming from your streaming app">
          Connect it again within <Countdown seconds={secondsToEnd} /> with the same key, and the
          stream goes on. Otherwise it ends, and what was sent becomes its video.
        </Alert>
      )}
      {refusal && phase !== "ended" && (
        <Alert title="A streaming app was turned away">
          {refusal.cause} (<Age time={refusal.at} />)
        </Alert>
      )}
      {video.takenDownBecause && (
        <Alert title="A moderator took this stream down, so it stays Private">
          {video.takenDownBecause}
        </Alert>
      )}
      {endedBecause && <EndNotice because={endedBecause} />}
    </>
  );
}

function PreviewNotice({ video: { visibility, audience }, health }: Props): ReactElement {
  return (
    <p className={noticeClass}>
      <span className="font-semibold">Only you see and hear this preview,</span> and it is not kept.
      The stream starts when you press Go Live, or at its time if your app is sending then.{" "}
      {visibility === "Private"
        ? "It stays Private."
        : `Viewers get the picture ${openingWait(health)} later, or sooner if you then stop and start your app. They can read the chat already.`}
      {audience === "buyers" && " Its buyers are refunded if it is over an hour before its time."}
    </p>
  );
}

function KeyframeNotice({ seconds }: { seconds: number }): ReactElement {
  return (
    <div className={noticeClass}>
      <p className="mb-1 font-semibold">Your keyframes are {seconds.toFixed(1)} seconds apart</p>
      <p className="text-muted">
        Viewers wait longer for the picture, and it can stop on iPhones. In OBS, stop streaming,
        open Settings, then Output, set Output Mode to Advanced and Keyframe Interval to 2 s, and
        start again. The stream waits for you.
      </p>
    </div>
  );
}

function RecordingNotice({ tierName }: NonNullable<Health["recordingFor"]>): ReactElement {
  const people = tierName === null ? "buyers" : `members of ${tierName} and up`;
  return (
    <p className={noticeClass}>
      Part of this stream was for {people}, so its recording will be for them. To open that up too,
      change its audience under Edit once the stream has ended.
    </p>
  );
}

export function StudioNotices(props: Props): ReactNode {
  const { phase, isPreviewing } = props.stream;
  const { keyframeSeconds: seconds, recordingFor } = props.health;
  const isSparse = phase !== "ended" && seconds !== null && seconds > LONGEST_GOOD_KEYFRAME_SECONDS;
  return (
    <>
      {isPreviewing && <PreviewNotice {...props} />}
      {isSparse && <KeyframeNotice seconds={seconds} />}
      {recordingFor && <RecordingNotice {...recordingFor} />}
    </>
  );
}
