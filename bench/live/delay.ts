// The time at which each frame is given to the encoder is drawn across its top, as black and white bits.
import { setTimeout as sleep } from "node:timers/promises";
import { asNewVisitor, DESKTOP, launchBrowser } from "#bench/browser.ts";
import { until, type Product } from "#bench/product.ts";
import { formatSeconds, type Figure } from "#bench/report.ts";
import { percentile, secondsFor } from "#bench/timing.ts";
import { beginStream, ENCODING, FRAME_RATE, PICTURE, SOUND, startEncoder } from "./streams.ts";
import type { Encoder } from "./streams.ts";

const BITS = 20;
/** Longer than a token lasts, so that the player has to change to a new one. */
const WATCH_SECONDS = 75;

const WITH_CLOCK = [
  ...["-f", "rawvideo", "-pix_fmt", "gray", "-s", `${BITS}x1`, "-r", String(FRAME_RATE)],
  ...["-probesize", "32", "-i", "pipe:", "-f", "lavfi", "-i", PICTURE, "-f", "lavfi", "-i", SOUND],
  ...["-filter_complex", "[0]scale=1280:80:flags=neighbor[clock];[1][clock]overlay=shortest=1"],
];

async function feedClock(encoder: Encoder): Promise<void> {
  const start = Date.now();
  for (let frame = 0; !encoder.killed && encoder.exitCode === null; frame++) {
    await sleep(Math.max(start + (frame * 1000) / FRAME_RATE - Date.now(), 0));
    const time = Date.now() % 2 ** BITS;
    encoder.stdin.write(Uint8Array.from({ length: BITS }, (_, bit) => ((time >> bit) & 1) * 255));
  }
}

/** Runs in the page. Gives the age of the frame on show, ten times a second. */
async function readClock({ bits, seconds }: { bits: number; seconds: number }): Promise<number[]> {
  const video = document.querySelector("video");
  const canvas = new OffscreenCanvas(bits, 1).getContext("2d", { willReadFrequently: true });
  if (!video || !canvas) throw new Error("There is no picture to read.");
  canvas.imageSmoothingEnabled = false;

  const ages: number[] = [];
  for (const end = Date.now() + seconds * 1000; Date.now() < end;) {
    canvas.drawImage(video, 0, 20, video.videoWidth, 40, 0, 0, bits, 1);
    const { data } = canvas.getImageData(0, 0, bits, 1);
    let drawn = 0;
    for (let bit = 0; bit < bits; bit++) if (Number(data[bit * 4]) > 127) drawn += 2 ** bit;
    ages.push(((Date.now() - drawn) % 2 ** bits) / 1000);
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  return ages;
}

export async function* measureDelay(product: Product, signal: AbortSignal): AsyncIterable<Figure> {
  const { SITE_URL } = product.settings;
  const { id, address } = await beginStream(product);
  const isOnHome = async () => (await (await fetch(SITE_URL)).text()).includes(id);
  const untilHomeSays = (isLive: boolean) =>
    until(async () => (await isOnHome()) === isLive || sleep(100, false), signal);
  await using browser = await launchBrowser();
  await untilHomeSays(false);

  await using encoder = startEncoder([...WITH_CLOCK, ...ENCODING], address);
  void feedClock(encoder);
  const toLive = await secondsFor(() => untilHomeSays(true));
  yield {
    name: "LIVE on Home",
    value: toLive,
    target: 5,
    unit: "s",
    detail: "from starting ffmpeg",
  };

  const ages = await asNewVisitor(browser, DESKTOP, async (page) => {
    await page.goto(`${SITE_URL}/content?id=${id}`);
    await page.waitForFunction(() => document.querySelector("video")?.played.length);
    return page.evaluate(readClock, { bits: BITS, seconds: WATCH_SECONDS });
  });
  const [median, worst] = [50, 100].map((percent) => formatSeconds(percentile(ages, percent)));
  yield {
    name: "Encoder to screen, 95th percentile",
    value: percentile(ages, 95),
    target: 4,
    unit: "s",
    detail: `median ${median}, worst ${worst}, of ${ages.length} readings`,
  };

  // A frozen encoder says no goodbye, as on a lost network.
  encoder.kill("SIGSTOP");
  const toOff = await secondsFor(() => untilHomeSays(false));
  yield { name: "Off Home", value: toOff, target: 30, unit: "s", detail: "from freezing ffmpeg" };
  await product.sql`delete from public.videos where id = ${id}`;
}
