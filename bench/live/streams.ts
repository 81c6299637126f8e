// A stream on the product, and the encoders that feed it.
import { spawn, type ChildProcessByStdio } from "node:child_process";
import { once } from "node:events";
import type { Writable } from "node:stream";
import { createClient } from "@supabase/supabase-js";
import { z } from "zod";
import type { Product } from "#bench/product.ts";
import { signUp, tokenSource } from "#bench/users.ts";

export const FRAME_RATE = 30;
export const PICTURE = `testsrc2=size=1280x720:rate=${FRAME_RATE}`;
export const SOUND = "sine=sample_rate=48000";
/** As a streaming app is commonly set: 2.5 Mbit/s, and a keyframe every 2 s. */
export const ENCODING = [
  ...["-c:v", "libx264", "-preset", "ultrafast", "-tune", "zerolatency", "-pix_fmt", "yuv420p"],
  ...["-b:v", "2500k", "-maxrate", "2500k", "-bufsize", "2500k", "-g", String(2 * FRAME_RATE)],
  ...["-c:a", "aac", "-b:a", "128k"],
];

/** A Public stream by someone new. */
export async function beginStream({ settings }: Product): Promise<{ id: string; address: string }> {
  const accessToken = tokenSource(settings, await signUp(settings, "Streamer"));
  const db = createClient(settings.SUPABASE_URL, settings.SUPABASE_PUBLISHABLE_KEY, {
    accessToken,
  });
  const begun = await db
    .rpc("begin_stream", { title: "Bench", visibility: "Public" })
    .throwOnError();
  const { videoId: id, key } = z.object({ videoId: z.string(), key: z.string() }).parse(begun.data);
  return { id, address: `${settings.MEDIAMTX_RTMP_URL}/live/${id}?key=${key}` };
}

export type Encoder = ChildProcessByStdio<Writable, null, null> & AsyncDisposable;

export function startEncoder(args: string[], address: string): Encoder {
  const ffmpeg = spawn("ffmpeg", ["-v", "error", ...args, "-f", "flv", address], {
    stdio: ["pipe", "ignore", "inherit"],
  });
  const exited = once(ffmpeg, "exit");
  // What is written to it as it stops is lost, which is no fault.
  ffmpeg.stdin.on("error", () => undefined);
  return Object.assign(ffmpeg, {
    async [Symbol.asyncDispose]() {
      ffmpeg.kill("SIGKILL");
      await exited;
    },
  });
}
