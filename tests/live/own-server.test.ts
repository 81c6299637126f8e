// MediaMTX as docs/live.md sets it up for production: a service of its own, behind RTMPS.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { reservePorts } from "#embedded/ports.ts";
import { Browser } from "#tests/support/browser.ts";
import { marquee } from "#tests/support/marquee.ts";
import { Site } from "#tests/support/site.ts";
import { createStack } from "#tests/support/stack.ts";
import { goLive, untilRecorded } from "#tests/support/streams.ts";

const CERTIFICATE =
  "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=DNS:localhost -keyout key.pem -out cert.pem";

test("a stream goes over RTMPS to a MediaMTX that the settings name", async () => {
  using folder = mkdtempDisposableSync(join(tmpdir(), "marquee-mediamtx-"));
  using ports = await reservePorts();
  const [rtmps, hls, api, playback] = [0, 1, 2, 3].map((offset) => ports.port + offset);
  execFileSync("openssl", CERTIFICATE.split(" "), { cwd: folder.path, stdio: "ignore" });
  const certificate = join(folder.path, "cert.pem");
  // For ffmpeg, whose newer versions check it.
  vi.stubEnv("SSL_CERT_FILE", certificate);
  onTestFinished(() => void vi.unstubAllEnvs());

  await using stack = await createStack({
    MEDIAMTX_RTMP_URL: `rtmps://localhost:${rtmps}`,
    MEDIAMTX_HLS_URL: `http://127.0.0.1:${hls}`,
    MEDIAMTX_API_URL: `http://127.0.0.1:${api}`,
    MEDIAMTX_PLAYBACK_URL: `http://127.0.0.1:${playback}`,
    MEDIAMTX_SECRET: "s".repeat(32),
  });
  await using running = new AsyncDisposableStack();
  const server = spawn("mediamtx", [resolve("mediamtx.yml")], {
    cwd: folder.path,
    env: {
      PATH: process.env.PATH,
      MTX_AUTHHTTPADDRESS: `http://127.0.0.1:${stack.settings.PORT}/live/admit`,
      MTX_RTMPENCRYPTION: "strict",
      MTX_RTMPSADDRESS: `127.0.0.1:${rtmps}`,
      MTX_RTMPSERVERCERT: "cert.pem",
      MTX_RTMPSERVERKEY: "key.pem",
      MTX_HLSADDRESS: `127.0.0.1:${hls}`,
      MTX_APIADDRESS: `127.0.0.1:${api}`,
      MTX_PLAYBACKADDRESS: `127.0.0.1:${playback}`,
      MTX_MOQ: "no",
    },
  });
  running.adopt(once(server, "exit"), (exited) => (server.kill(), exited));
  let log = "";
  server.stdout.on("data", (text) => (log += text));
  const site = new Site(await stack.start());
  expect(stack.pidOf("mediamtx")).toBeUndefined();

  const creator = await site.makeUser();
  await using stream = await goLive({ browser: await Browser.signedInAs(creator, site) });
  expect((await fetch((await stream.read()).playlist)).status).toBe(200);
  const trusting = { ...stack.settings, NODE_EXTRA_CA_CERTS: certificate };
  const doctor = await marquee(["doctor"], trusting);
  expect(doctor).toMatchObject({ code: 0, stdout: expect.stringContaining("speaks RTMPS") });

  await stream.press("end");
  await stream.encoder.exited;
  expect((await untilRecorded(creator, stream.id, site)).status).toBe("ready");
  expect(log).toContain(stream.id);
  expect(log).not.toContain(stream.address.split("key=")[1]);
});
