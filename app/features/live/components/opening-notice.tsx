import type { ReactNode } from "react";
import type { Video } from "#app/features/videos/video.ts";
import { EndNotice, noticeClass } from "./studio-notices.tsx";

/** Under Edit: what a wider visibility or audience would do to a stream, or why it ended. */
export function OpeningNotice({ video }: { video: Video }): ReactNode {
  const { status, visibility, audience, endedBecause } = video;
  if (endedBecause) return <EndNotice because={endedBecause} />;
  if (status !== "streaming" || (visibility === "Public" && audience === "everyone")) return null;

  const isRehearsal = visibility === "Private" || audience === "everyone";
  const paidFor = audience === "members" ? "these members" : "buyers";
  return (
    <div className={noticeClass}>
      <p className="mb-1 font-semibold">If you open this stream to more people</p>
      <ul className="list-disc pl-5 text-muted">
        <li>They do not see the chat so far, nor anything that you have sent so far.</li>
        <li>
          {isRehearsal
            ? `What you have sent while it was ${visibility} is left out of the recording, and is not kept. To keep it, end the stream first.`
            : `The recording stays whole, and goes back to ${paidFor} when the stream ends.`}
        </li>
        <li>Once the stream has ended, a change here opens its whole recording.</li>
      </ul>
    </div>
  );
}
