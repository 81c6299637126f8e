// No stand-in, but the real MediaMTX, kept to loopback and to the data folder.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { configFromLauncher } from "#embedded/config.ts";
import { pidFileOf, writePidFile } from "#embedded/pid-files.ts";
import { startRelay } from "./relay.ts";

const { dataDir, siteUrl, ports } = configFromLauncher();
const folder = join(dataDir, "mediamtx");
mkdirSync(folder, { recursive: true });

const admitUrl = `${siteUrl}/live/admit`;
const relay = await startRelay({ from: ports.rtmp, to: ports.ingest, admitUrl });

const server = spawn("mediamtx", [resolve("mediamtx.yml")], {
  cwd: folder,
  stdio: ["ignore", "pipe", "inherit"],
  env: {
    PATH: process.env.PATH,
    NODE_ENV: process.env.NODE_ENV,
    MTX_LOGLEVEL: "info",
    MTX_AUTHHTTPADDRESS: admitUrl,
    MTX_RTMPADDRESS: `127.0.0.1:${ports.ingest}`,
    MTX_HLSADDRESS: `127.0.0.1:${ports.hls}`,
    MTX_APIADDRESS: `127.0.0.1:${ports.mediamtx}`,
    MTX_PLAYBACKADDRESS: `127.0.0.1:${ports.recordings}`,
    // Later versions have this protocol too. Earlier ones would refuse it in the file.
    MTX_MOQ: "no",
  },
});
// Should it outlive this process and the launcher, the next start finds it by this.
if (server.pid) writePidFile(pidFileOf(dataDir, "mediamtx-server"), server.pid);
// On this signal it finishes its recordings.
process.on("SIGTERM", () => server.kill("SIGINT"));

createInterface(server.stdout).on("line", (line) => {
  if (/^\S+ \S+ INF /.test(line)) relay.readLog(line);
  else console.log(line);
});

await once(server, "close");
relay.close();
process.exitCode = server.exitCode ?? 1;
