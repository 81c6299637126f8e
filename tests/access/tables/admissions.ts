// What MediaMTX may ask at /live/admit. Only what the question holds counts, whoever sends it.
import { randomUUID } from "node:crypto";
import { SEEDED_KEY } from "#tests/support/seeded-streams.ts";

export const ADMIT = "POST /live/admit";

export const READ = {
  action: "read",
  path: "live/{privateStream}",
  protocol: "hls",
  query: "token={readerToken}",
};

export const PUBLISH = {
  action: "publish",
  path: "live/{privateStream}",
  protocol: "rtmp",
  query: `key=${SEEDED_KEY}`,
  id: randomUUID(),
};

const CONTROL = { action: "api", user: "marquee", password: process.env.MEDIAMTX_SECRET };

export const ADMITTED = [
  ["a reader with the stream's token", READ],
  ["an encoder with the stream's key", PUBLISH],
  ["the worker, at the API", CONTROL],
  ["the worker, at the recordings", { ...CONTROL, action: "playback", path: READ.path }],
];

export const TURNED_AWAY = [
  [
    "a reader with no token, even of a Public stream",
    { ...READ, path: "live/{stream}", query: "" },
  ],
  ["a reader with another stream's token", { ...READ, path: "live/{membersStream}" }],
  ["a reader with a token that has run out", { ...READ, query: "token={staleToken}" }],
  ["a reader with the key", { ...READ, query: `token=${SEEDED_KEY}&key=${SEEDED_KEY}` }],
  ["a reader over RTMP", { ...READ, protocol: "rtmp" }],
  ["an encoder with no key", { ...PUBLISH, query: "" }],
  ["an encoder with a wrong key", { ...PUBLISH, query: `key=${SEEDED_KEY}x` }],
  [
    "an encoder with a reader's token",
    { ...PUBLISH, query: "key={readerToken}&token={readerToken}" },
  ],
  ["an encoder of a video that is no stream", { ...PUBLISH, path: "live/{private}" }],
  ["an encoder over another protocol", { ...PUBLISH, protocol: "rtsp" }],
  ["the API with no password", { action: "api" }],
  ["the API with a wrong password", { ...CONTROL, password: SEEDED_KEY }],
  ["the recordings with a reader's token", { ...READ, action: "playback" }],
  ["the recordings with the key", { ...PUBLISH, action: "playback" }],
  ["an action that the worker never takes", { ...CONTROL, action: "pprof" }],
];
