// No stand-in, but the real MediaMTX, kept to loopback and to the data folder.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { configFromLauncher } from "#embedded/config.ts";
import { pidFileOf, writePidFile } from "#embedded/pid-files.ts";
import { runMediamtx } from "./run.ts";

const { dataDir, siteUrl, ports } = configFromLauncher();
const folder = join(dataDir, "mediamtx");
mkdirSync(folder, { recursive: true });

process.exitCode = await runMediamtx({
  folder,
  from: { host: "127.0.0.1", port: ports.rtmp },
  to: ports.ingest,
  admitUrl: `${siteUrl}/live/admit`,
  settings: {
    MTX_HLSADDRESS: `127.0.0.1:${ports.hls}`,
    MTX_APIADDRESS: `127.0.0.1:${ports.mediamtx}`,
    MTX_PLAYBACKADDRESS: `127.0.0.1:${ports.recordings}`,
  },
  onLog(line) {
    if (!/^\S+ \S+ INF /.test(line)) console.log(line);
  },
  onStart({ pid }) {
    // Should it outlive this process and the launcher, the next start finds it by this.
    if (pid) writePidFile(pidFileOf(dataDir, "mediamtx-server"), pid);
  },
});
