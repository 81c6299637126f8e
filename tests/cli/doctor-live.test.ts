import http from "node:http";
import net from "node:net";
import { expect, test } from "vitest";
import { reservePorts } from "#embedded/ports.ts";
import { marquee } from "#tests/support/marquee.ts";
import { findingOf, hostOf, urlAnswering } from "./support/findings.ts";

const shared = { ...process.env };
const WRONG = "a-wrong-secret-that-must-not-be-printed";

test("a wrong secret fails with its remedy, unprinted, and what needs the API waits", async () => {
  const { code, stdout, stderr } = await marquee(["doctor"], { ...shared, MEDIAMTX_SECRET: WRONG });

  expect(stdout).toMatch(/^FAILED +MediaMTX .*401.*\n +To mend it: .*MEDIAMTX_SECRET/m);
  expect(stdout).toMatch(/^ok +Live ingest /m);
  expect(stdout).toMatch(/^skipped +Live playback +It waits for "MediaMTX"/m);
  expect(stdout).toMatch(/^skipped +Live recordings +It waits for "MediaMTX"/m);
  expect(stdout).not.toContain(WRONG);
  expect([code, stderr]).toEqual([1, "These checks failed: MediaMTX.\n"]);
});

test("each address at which nothing listens fails with a remedy that names it", async () => {
  using unused = await reservePorts();
  const { code, stdout, stderr } = await marquee(["doctor"], {
    ...shared,
    MEDIAMTX_RTMP_URL: `rtmp://127.0.0.1:${unused.port}`,
    MEDIAMTX_HLS_URL: `http://127.0.0.1:${unused.port}`,
    MEDIAMTX_PLAYBACK_URL: `http://127.0.0.1:${unused.port}`,
  });

  expect(stdout).toMatch(/^FAILED +Live ingest .*REFUSED.*\n +To mend it: .*_RTMP_URL/m);
  expect(stdout).toMatch(/^FAILED +Live playback .*REFUSED.*\n +To mend it: .*_HLS_URL/m);
  expect(stdout).toMatch(/^FAILED +Live recordings .*REFUSED.*\n +To mend it: .*_PLAYBACK_URL/m);
  expect(stderr).toBe("These checks failed: Live ingest, Live playback, Live recordings.\n");
  expect(code).toBe(1);
});

test("MediaMTX fails when it does not run with mediamtx.yml, and says what differs", async () => {
  const MEDIAMTX_API_URL = await urlAnswering(200, {
    authMethod: "http",
    authHTTPExclude: [{ action: "api" }],
    hlsVariant: "lowLatency",
    overridePublisher: true,
    record: false,
    recordFormat: "fmp4",
  });

  expect(await findingOf("MediaMTX", { MEDIAMTX_API_URL })).toBe(
    "failed: These differ from mediamtx.yml: authHTTPExclude, overridePublisher, record.",
  );
});

test("Live ingest fails on a port that speaks something else", async () => {
  const MEDIAMTX_RTMP_URL = shared.MEDIAMTX_HLS_URL.replace("http", "rtmp");
  const mail = net.createServer((socket) => socket.on("error", () => undefined).end("220 Hi\r\n"));

  expect(await findingOf("Live ingest", { MEDIAMTX_RTMP_URL }, 2000)).toMatch(/^failed: /);
  expect(
    await findingOf("Live ingest", { MEDIAMTX_RTMP_URL: `rtmp://${await hostOf(mail)}` }),
  ).toBe("failed: What answers there does not speak RTMP.");
});

test("Live ingest says at once that a proxy with nothing behind it hung up", async () => {
  const proxy = net.createServer((socket) => socket.resume().end());
  const MEDIAMTX_RTMP_URL = `rtmp://${await hostOf(proxy)}`;

  expect(await findingOf("Live ingest", { MEDIAMTX_RTMP_URL }, 5000)).toBe(
    "failed: What answers there does not speak RTMP.",
  );
});

test("Live ingest fails when RTMPS is named and the port is plain", async () => {
  const MEDIAMTX_RTMP_URL = shared.MEDIAMTX_RTMP_URL.replace("rtmp", "rtmps");

  expect(await findingOf("Live ingest", { MEDIAMTX_RTMP_URL })).toMatch(
    /^failed: .*(TLS|SSL|RESET)/,
  );
});

test("Live playback fails when the site has another SESSION_SECRET", async () => {
  expect(await findingOf("Live playback", { SESSION_SECRET: WRONG })).toBe(
    "failed: A reader with a token got 401.",
  );
});

test("Live playback fails behind a proxy that drops the CORS headers", async () => {
  const proxy = http.createServer((request, response) =>
    http.get(shared.MEDIAMTX_HLS_URL + request.url, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode)),
    ),
  );
  const MEDIAMTX_HLS_URL = `http://${await hostOf(proxy)}`;

  expect(await findingOf("Live playback", { MEDIAMTX_HLS_URL })).toBe(
    `failed: It does not let pages from ${shared.SITE_URL} read it.`,
  );
});

test.for([
  ["Live playback", "MEDIAMTX_HLS_URL", "A reader with no token got 404."],
  ["Live recordings", "MEDIAMTX_PLAYBACK_URL", "A caller with no password got 404, not 401."],
])("%s fails on a server that lets anyone in", async ([name, setting, cause]) => {
  expect(await findingOf(name, { [setting]: await urlAnswering(404, {}) })).toBe(
    `failed: ${cause}`,
  );
});

test("Live recordings fails on the API's port, which also wants a password", async () => {
  const changes = { MEDIAMTX_PLAYBACK_URL: shared.MEDIAMTX_API_URL };

  expect(await findingOf("Live recordings", changes)).toMatch(/^failed: .*not the playback server/);
});
