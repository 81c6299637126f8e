import { outputOf } from "#cli/run.mjs";
import { findProgram } from "#cli/setup/find-program.mjs";
import { FFMPEG } from "#cli/setup/programs.mjs";
import type { Check } from "./check.ts";

/** What `worker/media` asks for. */
const NEEDED = {
  encoders: ["aac", "libx264", "mjpeg", "png"],
  filters: [
    ...["colorchannelmixer", "format", "fps", "lutrgb", "scale", "setparams", "setsar", "split"],
    ...["tile", "tpad", "yadif", "apad", "aresample", "pad", "overlay", "showinfo"],
    ...["aformat", "alimiter", "ametadata", "amix", "asetnsamples", "astats"],
  ],
};

/** Each line of ffmpeg's list has some flags, then a name. */
function offeredBy(executable: string, kind: string): string[] {
  const list = outputOf([executable, "-hide_banner", `-${kind}`]) ?? "";
  return list.split("\n").map((line) => line.trim().split(/\s+/)[1] ?? "");
}

export const ffmpeg: Check = {
  name: "ffmpeg",
  run() {
    const executable = findProgram(FFMPEG);
    if (!executable) throw new Error("There is no ffmpeg 5 or later with ffprobe beside it.");

    const missing = Object.entries(NEEDED).flatMap(([kind, names]) => {
      const offered = offeredBy(executable, kind);
      return names.filter((name) => !offered.includes(name));
    });
    if (missing.length > 0) throw new Error(`${executable} lacks ${missing.join(", ")}.`);
    return `${executable} has the encoders and filters that the worker uses.`;
  },
  remedy:
    "Where the worker runs, install Debian's, Homebrew's or conda-forge's ffmpeg, and put it first on PATH.",
};
