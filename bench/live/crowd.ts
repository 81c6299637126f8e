import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempDisposable } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { until, type Product } from "#bench/product.ts";
import { formatSeconds, type Figure } from "#bench/report.ts";
import { percentile } from "#bench/timing.ts";
import { reservePorts } from "#embedded/ports.ts";
import { makeFile } from "#tests/support/clips.ts";
import { read, type Reading } from "./reader.ts";
import { beginStream, ENCODING, PICTURE, SOUND, startEncoder } from "./streams.ts";

const READERS = 100;
const SECONDS = 75;
/** They come over this long, and all are there for the rest. */
const ARRIVING_SECONDS = 5;
/** For the playlist to be as long as it gets. */
const WARM_UP_MS = 8000;

/** Encoded beforehand, since a creator's encoder does not share the server's cores. */
async function recordedInput(): Promise<string[]> {
  const sources = ["-f", "lavfi", "-i", PICTURE, "-f", "lavfi", "-i", SOUND];
  return ["-re", "-i", await makeFile([...sources, ...ENCODING, "-t", "120"]), "-c", "copy"];
}

async function gather(name: string, watch: (seconds: number) => Promise<Reading>): Promise<Figure> {
  await sleep(WARM_UP_MS);
  const readings = await Promise.all(
    Array.from({ length: READERS }, async (_, index) => {
      const late = (index * ARRIVING_SECONDS) / READERS;
      await sleep(late * 1000);
      return watch(SECONDS + ARRIVING_SECONDS - late);
    }),
  );
  const total = (key: "stalls" | "bytes") => readings.reduce((sum, one) => sum + one[key], 0);
  const margins = readings.flatMap((one) => one.margins);
  const [least, median] = [1e-9, 50].map((percent) => formatSeconds(percentile(margins, percent)));
  const gigabytes = (total("bytes") / 1e9).toFixed(1);
  return {
    name: `Stalls among ${READERS} readers, ${name}`,
    value: total("stalls"),
    target: 0,
    unit: "",
    detail: `${margins.length} parts, ${gigabytes} GB; buffer at least ${least}, median ${median}`,
  };
}

/** Each reader also asks what a visitor's page does: for the stream, and to be counted. */
export async function measureCrowd(product: Product, signal: AbortSignal): Promise<Figure> {
  const { id, address } = await beginStream(product);
  const resource = `${product.settings.SITE_URL}/resources/streams/${id}`;
  const answer = z.object({ playlist: z.string().nullable() });
  const askForPlaylist = async () => answer.parse(await (await fetch(resource)).json()).playlist;

  await using _encoder = startEncoder(await recordedInput(), address);
  await until(async () => Boolean(await askForPlaylist()), signal);

  const figure = await gather("Marquee", async (seconds) => {
    let playlist = await askForPlaylist();
    let isReading = true;
    async function keepUp(): Promise<void> {
      const headers = { "User-Agent": randomUUID() };
      const report = async () =>
        (await fetch(`${resource}/viewers`, { method: "POST", headers })).text();
      for (let turn = 0; isReading; turn++) {
        await Promise.all([sleep(2500), turn % 4 === 0 && report()]);
        playlist = await askForPlaylist();
      }
    }
    const reading = read(() => playlist ?? "", seconds).finally(() => (isReading = false));
    return (await Promise.all([reading, keepUp()]))[0];
  });
  await product.sql`delete from public.videos where id = ${id}`;
  return figure;
}

/** With the same file of settings, but asking nobody about anyone. */
export async function measureCrowdAlone(signal: AbortSignal): Promise<Figure> {
  using ports = await reservePorts();
  await using folder = await mkdtempDisposable(join(tmpdir(), "marquee-bench-"));
  const [rtmp, hls] = [`127.0.0.1:${ports.port}`, `127.0.0.1:${ports.port + 1}`];
  const alone = { MTX_AUTHMETHOD: "internal", MTX_API: "no", MTX_PLAYBACK: "no", MTX_MOQ: "no" };
  await using parts = new AsyncDisposableStack();
  const server = spawn("mediamtx", [resolve("mediamtx.yml")], {
    cwd: folder.path,
    stdio: "ignore",
    env: { ...process.env, ...alone, MTX_RTMPADDRESS: rtmp, MTX_HLSADDRESS: hls },
  });
  const exited = once(server, "exit");
  parts.defer(async () => void (server.kill(), await exited));
  await until(() => fetch(`http://${hls}`).then(Boolean, () => false), signal);

  const path = `live/${randomUUID()}`;
  parts.use(startEncoder(await recordedInput(), `rtmp://${rtmp}/${path}`));
  const playlist = `http://${hls}/${path}/index.m3u8?token=`;
  return await gather("MediaMTX alone", (seconds) => read(() => playlist, seconds));
}
