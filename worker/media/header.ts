import { z } from "zod";
import { run } from "./run.ts";

/** ffprobe writes most numbers as text, some as "30000/1001" or "4:3". Unknown ones become 0. */
const quantity = z
  .union([z.string(), z.number()])
  .default(0)
  .transform((text) => {
    const [numerator, denominator = 1] = String(text).split(/[/:]/).map(Number);
    const value = Number(numerator) / denominator;
    return Number.isFinite(value) ? value : 0;
  });
const label = z.string().default("unknown");

const streamFields = z.object({
  index: z.number(),
  codec_type: label,
  codec_name: label,
  profile: label,
  duration: quantity,
  nb_frames: quantity,
  time_base: quantity,
  width: quantity,
  height: quantity,
  sample_aspect_ratio: quantity,
  r_frame_rate: quantity,
  field_order: label,
  pix_fmt: label,
  color_range: label,
  color_space: label,
  color_primaries: label,
  color_transfer: label,
  channels: quantity,
  sample_rate: quantity,
  /** Of the settings that its packets are decoded with. */
  extradata_hash: label,
});
const formatFields = z.object({ format_name: label, start_time: quantity, duration: quantity });

const streamSchema = streamFields.extend({
  disposition: z.object({ default: z.number(), attached_pic: z.number() }),
  side_data_list: z.array(z.object({ displaymatrix: z.string().optional() })).default([]),
});
const headerSchema = z.object({ streams: z.array(streamSchema), format: formatFields });

export type Stream = z.infer<typeof streamSchema>;
export type Header = z.infer<typeof headerSchema>;

const ENTRIES = [
  `format=${Object.keys(formatFields.shape).join()}`,
  `stream=${Object.keys(streamFields.shape).join()}`,
  "stream_disposition=default,attached_pic",
  "stream_side_data=displaymatrix",
].join(":");
const SHOW = ["-show_entries", ENTRIES, "-show_data_hash", "CRC32"];
const TIME_LIMIT_SECONDS = 120;

/** What a file says about itself. */
export async function readHeader(input: string[], signal?: AbortSignal): Promise<Header> {
  let json = "";
  await run("ffprobe", [...input, ...SHOW, "-of", "json"], {
    timeLimitSeconds: TIME_LIMIT_SECONDS,
    signal,
    onLine: (line) => (json += line),
  });
  return headerSchema.parse(JSON.parse(json));
}

/** The sound tracks whose first packets really decode, by index. */
export async function findDecodableSound(
  input: string[],
  signal?: AbortSignal,
): Promise<Set<number>> {
  const decodable = new Set<number>();
  const args = [
    ...input,
    ...["-select_streams", "a", "-read_intervals", "%+#200"],
    ...["-show_entries", "frame=stream_index", "-of", "csv"],
  ];
  await run("ffprobe", args, {
    timeLimitSeconds: TIME_LIMIT_SECONDS,
    signal,
    onLine(line) {
      const [section, index] = line.split(",");
      if (section === "frame") decodable.add(Number(index));
    },
  });
  return decodable;
}
