// Starts each browser's WebDriver server. Selenium is only its client, and so downloads nothing.
import { globSync } from "node:fs";
import { Builder, type WebDriver } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { CHROMIUM_FLAGS } from "#tests/support/chromium.ts";
import { Sandbox } from "./sandbox.ts";

export interface Size {
  width: number;
  height: number;
}

const ANSWER_WITHIN_MS = 40_000;

/** WebKitGTK can deadlock in GStreamer, and its driver then waits for ever. */
class Patience {
  hasRunOut = false;

  async wait<Value>(ask: () => PromiseLike<Value>): Promise<Value> {
    const { promise: silence, reject } = Promise.withResolvers<never>();
    const giveUp = () => {
      this.hasRunOut = true;
      reject(new Error("The browser stopped answering"));
    };
    const timer = setTimeout(giveUp, this.hasRunOut ? 0 : ANSWER_WITHIN_MS);
    return Promise.race([ask(), silence]).finally(() => clearTimeout(timer));
  }
}

async function setViewport(driver: WebDriver, viewport: Size) {
  const params = { context: await driver.getWindowHandle(), viewport };
  await (await driver.getBidi()).send({ method: "browsingContext.setViewport", params });
}

const BROWSERS = {
  firefox: {
    server: "geckodriver",
    capabilities: () => ({
      browserName: "firefox",
      webSocketUrl: true,
      "moz:firefoxOptions": {
        binary: process.env.FIREFOX_PATH,
        args: ["-headless"],
        prefs: {
          "app.update.disabledForTesting": true,
          "datareporting.policy.dataSubmissionEnabled": false,
          "toolkit.telemetry.enabled": false,
          "network.proxy.failover_direct": false,
          "network.proxy.allow_bypass": false,
          "network.trr.mode": 5,
        },
      },
    }),
    flags: async () => [`--websocket-port=${await findFreePort("127.0.0.1")}`],
    resize: setViewport,
  },
  webkit: {
    server: "WebKitWebDriver",
    needsScreen: true,
    capabilities: () => ({
      browserName: "MiniBrowser",
      "webkitgtk:browserOptions": {
        binary: globSync("/usr/{lib/*,libexec}/webkit2gtk-4.*/MiniBrowser")[0],
        args: ["--automation"],
      },
    }),
    // It has no way to set the viewport, and its window is at least 447 px wide.
    resize: (driver: WebDriver, { width, height }: Size) =>
      driver.manage().window().setRect({ x: 0, y: 0, width, height }),
  },
  chromium: {
    server: "chromedriver",
    capabilities: () => ({
      browserName: "chrome",
      webSocketUrl: true,
      "goog:chromeOptions": {
        binary: process.env.CHROMIUM_PATH,
        args: ["--headless", "--no-sandbox", ...CHROMIUM_FLAGS],
      },
    }),
    resize: setViewport,
  },
};

export async function startBrowser(name: string) {
  const { server, flags, needsScreen, capabilities, resize } = BROWSERS[name];
  await using started = new AsyncDisposableStack();
  const sandbox = started.use(await Sandbox.open({ withScreen: Boolean(needsScreen) }));

  const port = await findFreePort("127.0.0.1");
  const address = `http://127.0.0.1:${port}`;
  sandbox.start([server, `--port=${port}`, ...((await flags?.()) ?? [])]);
  await waitForServer(address, 30_000);

  const proxy = {
    proxyType: "manual",
    httpProxy: sandbox.proxy,
    sslProxy: sandbox.proxy,
    noProxy: ["127.0.0.1", "localhost"],
  };
  const builder = new Builder()
    .disableEnvironmentOverrides()
    .usingServer(address)
    .withCapabilities({ ...capabilities(), proxy });
  const patience = new Patience();
  const driver: WebDriver = await patience.wait(() => builder.build());
  const execute = driver.execute.bind(driver);
  driver.execute = (command) => patience.wait(() => execute(command));
  started.defer(() => (patience.hasRunOut ? undefined : driver.quit()));

  return Object.assign(started.move(), {
    driver,
    isHung: () => patience.hasRunOut,
    resize: (size: Size) => resize(driver, size),
  });
}
