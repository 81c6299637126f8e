// MediaMTX as docs/hosting/live-streams.md sets it up for production: a service of its own, behind RTMPS.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempDisposableSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { connect } from "node:tls";
import { expect, onTestFinished, test, vi } from "vitest";
import { reservePorts } from "#embedded/ports.ts";
import { Browser } from "#tests/support/browser.ts";
import { marquee } from "#tests/support/marquee.ts";
import { Site } from "#tests/support/site.ts";
import { createStack, withoutSettings } from "#tests/support/stack.ts";
import { goLive, sendUntilRefused, setUpStream, untilRecorded } from "#tests/support/streams.ts";

const CERTIFICATE =
  "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=DNS:localhost -keyout key.pem -out cert.pem";

test("a stream goes over RTMPS to a MediaMTX that the settings name", async () => {
  using folder = mkdtempDisposableSync(join(tmpdir(), "marquee-mediamtx-"));
  using ports = await reservePorts();
  const [rtmps, hls, api, playback, rtmp] = [0, 1, 2, 3, 4].map((offset) => ports.port + offset);
  const makeCertificate = () =>
    execFileSync("openssl", CERTIFICATE.split(" "), { cwd: folder.path, stdio: "ignore" });
  makeCertificate();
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
  const server = spawn(process.execPath, [resolve("cli/marquee.mjs"), "mediamtx"], {
    cwd: folder.path,
    env: {
      ...withoutSettings(process.env),
      MTX_AUTHHTTPADDRESS: `http://127.0.0.1:${stack.settings.PORT}/live/admit`,
      MTX_RTMPADDRESS: `127.0.0.1:${rtmp}`,
      MTX_RTMPSADDRESS: `127.0.0.1:${rtmps}`,
      MTX_RTMPSERVERCERT: "cert.pem",
      MTX_RTMPSERVERKEY: "key.pem",
      MTX_HLSADDRESS: `127.0.0.1:${hls}`,
      MTX_APIADDRESS: `127.0.0.1:${api}`,
      MTX_PLAYBACKADDRESS: `127.0.0.1:${playback}`,
    },
  });
  running.adopt(once(server, "exit"), (exited) => (server.kill(), exited));
  let log = "";
  server.stdout.on("data", (text) => (log += text));
  const site = new Site(await stack.start());
  expect(stack.pidOf("mediamtx")).toBeUndefined();

  const creator = await site.makeUser();
  const browser = await Browser.signedInAs(creator, site);
  const unreadable = await setUpStream({ browser });
  await sendUntilRefused(unreadable.address, { encoding: "-c:v flv", extension: "flv" });
  await expect
    .poll(async () => (await browser.get(unreadable.studio)).text)
    .toContain("a codec that the live server cannot read");

  await using stream = await goLive({ browser });
  expect((await fetch((await stream.read()).playlist)).status).toBe(200);

  // A renewed certificate is taken up under the stream.
  makeCertificate();
  const trusted = {
    host: "127.0.0.1",
    port: rtmps,
    servername: "localhost",
    ca: readFileSync(certificate),
  };
  await vi.waitFor(
    async () => {
      const socket = connect(trusted);
      await once(socket, "secureConnect");
      socket.destroy();
    },
    { timeout: 10_000, interval: 250 },
  );
  expect(stream.encoder.isSending()).toBe(true);

  const trusting = { ...stack.settings, NODE_EXTRA_CA_CERTS: certificate };
  const doctor = await marquee(["doctor"], trusting);
  expect(doctor).toMatchObject({ code: 0, stdout: expect.stringContaining("speaks RTMPS") });

  await stream.press("end");
  await stream.encoder.exited;
  expect((await untilRecorded(creator, stream.id, site)).status).toBe("ready");
  expect(log).toContain(stream.id);
  expect(log).not.toContain(stream.address.split("key=")[1]);
});

test.concurrent.for([
  [{}, /MTX_AUTHHTTPADDRESS must be.*MTX_RTMPSERVERCERT must name/],
  [{ MTX_RTMPADDRESS: ":1935" }, /MTX_RTMPADDRESS must be 127/],
  [
    {
      MTX_AUTHHTTPADDRESS: "http://127.0.0.1:3000/live/admit",
      MTX_RTMPSERVERCERT: "LICENSE",
      MTX_RTMPSERVERKEY: "LICENSE",
    },
    /^Check MTX_RTMPSERVERCERT.*PEM/,
  ],
] as const)(
  "`marquee mediamtx` names what is wrong with %o",
  async ([given, cause], { expect }) => {
    const { code, stderr } = await marquee(["mediamtx"], given);
    expect([code, stderr]).toEqual([1, expect.stringMatching(cause)]);
  },
);
