import type { Video } from "#app/features/videos/video.ts";
import type { Cue } from "#app/lib/webvtt.ts";
import { chaptersIn } from "./chapters.ts";

type Chaptered = Pick<Video, "description" | "durationSeconds" | "fileChapters">;

/** The chapters that came in the file, unless the creator has written some in the description. */
export function chaptersFromFile({ description, durationSeconds, fileChapters }: Chaptered): Cue[] {
  if (fileChapters.length === 0 || !durationSeconds) return [];
  if (chaptersIn(description, durationSeconds).length > 0) return [];
  return fileChapters.map(({ start, title }, place) => ({
    start,
    end: fileChapters[place + 1]?.start ?? durationSeconds,
    text: title,
  }));
}
