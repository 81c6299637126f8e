import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { closeSync, mkdtempSync, openSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Where a desktop program runs with no screen, no settings of the user's and no way off the machine. */
export class Sandbox extends AsyncDisposableStack {
  readonly home = mkdtempSync(join(tmpdir(), "marquee-browser-"));
  /** Refuses everything, so that no update check or telemetry leaves. Loopback passes it by. */
  proxy: string;
  #display: string | undefined;

  static async open({ withScreen }: { withScreen: boolean }) {
    const sandbox = new Sandbox();
    sandbox.defer(() => rmSync(sandbox.home, { recursive: true, force: true, maxRetries: 5 }));

    const refuser = createServer((_, response) => response.writeHead(403).end());
    await once(refuser.listen(0, "127.0.0.1"), "listening");
    sandbox.defer(() => refuser.close().closeAllConnections());
    sandbox.proxy = `127.0.0.1:${(refuser.address() as AddressInfo).port}`;

    if (withScreen) {
      const command = "Xvfb -displayfd 1 -noreset -nolisten tcp -screen 0 1440x1100x24";
      const xvfb = sandbox.start(command.split(" "), { isRead: true });
      sandbox.#display = `:${String(await once(xvfb.stdout, "data")).trim()}`;
    }
    return sandbox;
  }

  /** The program runs until the sandbox is disposed of. */
  start([file, ...args]: string[], { isRead = false } = {}): ChildProcess {
    const env = {
      PATH: process.env.PATH,
      HOME: this.home,
      TMPDIR: this.home,
      XDG_RUNTIME_DIR: this.home,
      LANG: "C.UTF-8",
      DISPLAY: this.#display,
      LIBGL_ALWAYS_SOFTWARE: "1",
      // Otherwise GTK starts a bus, which outlives it.
      DBUS_SESSION_BUS_ADDRESS: "disabled:",
      http_proxy: `http://${this.proxy}`,
      https_proxy: `http://${this.proxy}`,
      no_proxy: "127.0.0.1,localhost",
    };
    const log = openSync(join(process.env.RESULTS, `${file}.log`), "a");
    const child = spawn(file, args, { env, stdio: ["ignore", isRead ? "pipe" : log, log] });
    closeSync(log);
    const exited = once(child, "exit");
    this.defer(async () => {
      child.kill("SIGTERM");
      const timer = setTimeout(() => child.kill("SIGKILL"), 3000);
      await exited;
      clearTimeout(timer);
    });
    return child;
  }
}
