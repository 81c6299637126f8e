// The real MediaMTX behind its relay, for `marquee start` and `marquee mediamtx` alike.
import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import { startRelay, type Route } from "./relay.ts";

interface Options extends Route {
  /** Where it keeps its recordings. */
  folder: string;
  /** `MTX_…` variables, which override `mediamtx.yml`. */
  settings: Record<string, string | undefined>;
  onLog: (line: string) => void;
  onStart: (server: ChildProcess) => void;
}

/** Gives its exit code. */
export async function runMediamtx(options: Options): Promise<number> {
  const { folder, settings, onLog, onStart, ...route } = options;
  const relay = await startRelay(route);

  const server = spawn("mediamtx", [resolve("mediamtx.yml")], {
    cwd: folder,
    stdio: ["ignore", "pipe", "inherit"],
    env: {
      ...settings,
      PATH: process.env.PATH,
      NODE_ENV: process.env.NODE_ENV,
      // The relay reads the log at this level.
      MTX_LOGLEVEL: "info",
      MTX_AUTHHTTPADDRESS: route.admitUrl,
      MTX_RTMPENCRYPTION: "no",
      MTX_RTMPADDRESS: `127.0.0.1:${route.to}`,
      // Later versions have this protocol too. Earlier ones would refuse it in the file.
      MTX_MOQ: "no",
    },
  });
  onStart(server);
  // On SIGINT it finishes its recordings.
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => server.kill("SIGINT"));
  createInterface(server.stdout).on("line", (line) => {
    relay.readLog(line);
    onLog(line);
  });

  await once(server, "close");
  relay.close();
  return server.exitCode ?? 1;
}
