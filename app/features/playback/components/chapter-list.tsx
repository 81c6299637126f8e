import type { ReactNode } from "react";
import { chaptersFromFile } from "#app/features/playback/file-chapters.ts";
import { RichText } from "#app/features/videos/components/rich-text.tsx";
import type { Video } from "#app/features/videos/video.ts";
import { formatClock } from "#app/lib/format.ts";

const MOST_UNFOLDED = 8;

/** Lists the file's chapters, as a description lists its own. */
export function ChapterList({ video }: { video: Video }): ReactNode {
  const chapters = chaptersFromFile(video);
  if (chapters.length === 0) return null;
  const pieces = chapters.flatMap(({ start, text }) => [
    { text: formatClock(start), seconds: start },
    { text: ` ${text}\n` },
  ]);
  return (
    <details
      open={chapters.length <= MOST_UNFOLDED}
      className="rounded-2xl bg-surface p-4 text-sm/relaxed"
    >
      <summary className="font-semibold">Chapters</summary>
      <RichText pieces={pieces} video={video} />
    </details>
  );
}
