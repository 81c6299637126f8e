// Fetches as a low-latency HLS player does, and keeps a player's buffer, but decodes nothing.
import { once } from "node:events";
import { Agent, get, type IncomingMessage } from "node:http";
import { text } from "node:stream/consumers";
import { finished } from "node:stream/promises";
import { nowInSeconds } from "#bench/timing.ts";

export interface Reading {
  stalls: number;
  /** The seconds of play that were left in the buffer as each part came. */
  margins: number[];
  bytes: number;
}

interface Playlist {
  holdBack: number;
  parts: { uri: string; seconds: number }[];
  /** The query that waits for the part after these. */
  next: string;
}

function parsePlaylist(lines: string): Playlist {
  const partsIn = (some: string) =>
    [...some.matchAll(/^#EXT-X-PART:DURATION=([\d.]+),URI="([^"]+)"/gm)].map(
      ([, seconds, uri = ""]) => ({ uri, seconds: Number(seconds) }),
    );
  const segments = lines.split("#EXTINF");
  const sequence = Number(/MEDIA-SEQUENCE:(\d+)/.exec(lines)?.[1]) + segments.length - 1;
  return {
    holdBack: Number(/PART-HOLD-BACK=([\d.]+)/.exec(lines)?.[1]),
    parts: partsIn(lines),
    next: `_HLS_msn=${sequence}&_HLS_part=${partsIn(segments.at(-1) ?? "").length}`,
  };
}

/** `address` gives the playlist with its newest token. */
export async function read(address: () => string, seconds: number): Promise<Reading> {
  const reading: Reading = { stalls: 0, margins: [], bytes: 0 };
  const end = nowInSeconds() + seconds;
  const agent = new Agent({ keepAlive: true });

  async function open(uri: string, query = ""): Promise<IncomingMessage> {
    const url = new URL(uri, address());
    url.search = `${new URL(address()).search}&${query}`;
    const [response] = (await once(get(url, { agent }), "response")) as [IncomingMessage];
    if (response.statusCode !== 200) throw new Error(`${url.pathname}: ${response.statusCode}`);
    return response;
  }
  const fetchPart = async (uri: string) =>
    finished((await open(uri)).on("data", ({ length }: Buffer) => (reading.bytes += length)));

  async function follow(track: string): Promise<void> {
    let playlist = parsePlaylist(await text(await open(track)));
    let buffered = 0;
    for (const part of playlist.parts.toReversed()) {
      if (buffered >= playlist.holdBack) break;
      await fetchPart(part.uri);
      buffered += part.seconds;
    }

    let runsDryAt = nowInSeconds() + playlist.holdBack;
    while (nowInSeconds() < end) {
      const nameOf = ({ uri }: { uri: string }) => uri.split("?")[0];
      const had = new Set(playlist.parts.map(nameOf));
      playlist = parsePlaylist(await text(await open(track, playlist.next)));
      for (const part of playlist.parts.filter((one) => !had.has(nameOf(one)))) {
        await fetchPart(part.uri);
        const margin = runsDryAt - nowInSeconds();
        reading.margins.push(margin);
        if (margin < 0) reading.stalls++;
        runsDryAt += part.seconds - Math.min(margin, 0);
      }
    }
  }

  try {
    const tracks = (await text(await open(""))).match(/\w+\.m3u8/g) ?? [];
    if (tracks.length !== 2) throw new Error("The stream should have a picture and a sound.");
    await Promise.all(tracks.map(follow));
    return reading;
  } finally {
    agent.destroy();
  }
}
