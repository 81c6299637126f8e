import { expect, test } from "vitest";
import { parseSettings } from "#app/platform/settings.server.ts";

const PRODUCTION = {
  HOST: "0.0.0.0",
  SITE_URL: "https://site.example/",
  SESSION_SECRET: "s".repeat(32),
  SUPABASE_URL: "https://supabase.example",
  SUPABASE_PUBLISHABLE_KEY: "publishable",
  SUPABASE_SECRET_KEY: "secret",
  SUPABASE_JWT_SECRET: "shared",
  FIREBASE_PROJECT_ID: "my-project",
  FIREBASE_API_KEY: "key",
};
const EMULATED = {
  ...PRODUCTION,
  HOST: "127.0.0.1",
  SITE_URL: "",
  FIREBASE_PROJECT_ID: "demo-mine",
  FIREBASE_EMULATOR_URL: "http://127.0.0.1:9099",
};

const MEDIAMTX = {
  MEDIAMTX_RTMP_URL: "rtmps://live.example:1936",
  MEDIAMTX_HLS_URL: "https://live.example",
  MEDIAMTX_API_URL: "http://mediamtx.example:9997",
  MEDIAMTX_PLAYBACK_URL: "http://mediamtx.example:9996",
  MEDIAMTX_SECRET: "m".repeat(32),
};

test("what is left out is worked out from the rest", () => {
  expect(parseSettings(PRODUCTION)).toMatchObject({
    SITE_URL: "https://site.example",
    FIREBASE_AUTH_DOMAIN: "my-project.firebaseapp.com",
    maxVideoBytes: 10 * 2 ** 30,
  });
  expect(parseSettings({ ...EMULATED, HOST: "::1" }).SITE_URL).toBe("http://[::1]:3000");
});

test.for([
  { HOST: "0.0.0.0" },
  { SITE_URL: "https://site.example" },
  { FIREBASE_PROJECT_ID: "my-project" },
  { FIREBASE_EMULATOR_URL: "http://emulator.example" },
])("the emulator's unsigned tokens are not trusted with %o", (changes) => {
  expect(() => parseSettings({ ...EMULATED, ...changes })).toThrow("the Firebase emulator needs");
});

test("rate limits cannot be turned off in front of a hosted Supabase", () => {
  expect(() => parseSettings({ ...EMULATED, RATE_LIMITS: "off" })).toThrow("RATE_LIMITS=off");
});

test.for([
  [{ SESSION_SECRET: "hunter2" }, "SESSION_SECRET must be at least 32 characters"],
  [{ SUPABASE_JWT_SECRET: "" }, "SUPABASE_JWT_SECRET or SUPABASE_JWT_PRIVATE_KEY is required"],
  [
    { SUPABASE_JWT_PRIVATE_KEY: "hunter2" },
    "SUPABASE_JWT_PRIVATE_KEY must be one ES256 private key, as JWK JSON",
  ],
])("%o is refused, without repeating the value", ([changes, problem]) => {
  expect(() => parseSettings({ ...PRODUCTION, ...changes })).toThrow(
    new RegExp(`^Check the settings: ${problem}\\.$`),
  );
});

test("MediaMTX's addresses are kept without a last slash", () => {
  const slashed = Object.entries(MEDIAMTX).map(([name, value]) => [
    name,
    name.endsWith("_URL") ? `${value}/` : value,
  ]);

  expect(parseSettings({ ...PRODUCTION, ...Object.fromEntries(slashed) })).toMatchObject(MEDIAMTX);
});

test.for(Object.keys(MEDIAMTX))("%s is neither left out of the five nor set alone", (name) => {
  const others = Object.keys(MEDIAMTX).filter((other) => other !== name);

  expect(() => parseSettings({ ...PRODUCTION, ...MEDIAMTX, [name]: "" })).toThrow(
    `MediaMTX also needs ${name}.`,
  );
  expect(() => parseSettings({ ...PRODUCTION, [name]: MEDIAMTX[name] })).toThrow(
    `MediaMTX also needs ${others.join(", ")}.`,
  );
});

test.for(["127.0.0.1", "localhost", "[::1]"])("on %s, streams need no encryption", (host) => {
  const plain = {
    MEDIAMTX_RTMP_URL: `rtmp://${host}:1935`,
    MEDIAMTX_HLS_URL: `http://${host}:8888`,
  };

  expect(parseSettings({ ...EMULATED, ...MEDIAMTX, ...plain })).toMatchObject(plain);
});

const IN_THE_CLEAR =
  "MEDIAMTX_RTMP_URL must be rtmps, and MEDIAMTX_HLS_URL https, unless on loopback";

test.for([
  [{ MEDIAMTX_RTMP_URL: "rtmp://live.example" }, IN_THE_CLEAR],
  [{ MEDIAMTX_RTMP_URL: "rtmp://127.0.0.1.example" }, IN_THE_CLEAR],
  [{ MEDIAMTX_HLS_URL: "http://live.example" }, IN_THE_CLEAR],
  [
    { MEDIAMTX_RTMP_URL: "https://live.example" },
    "MEDIAMTX_RTMP_URL must be an rtmp or rtmps address",
  ],
  [{ MEDIAMTX_RTMP_URL: "live.example" }, "MEDIAMTX_RTMP_URL must be an rtmp or rtmps address"],
  [{ MEDIAMTX_SECRET: "hunter2" }, "MEDIAMTX_SECRET must be at least 32 letters and digits"],
])("MediaMTX with %o is refused, without repeating the value", ([changes, problem]) => {
  expect(() => parseSettings({ ...PRODUCTION, ...MEDIAMTX, ...changes })).toThrow(
    new RegExp(`^Check the settings: ${problem}\\.$`),
  );
});
