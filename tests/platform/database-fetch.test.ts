import { once } from "node:events";
import { createServer } from "node:http";
import { gzipSync } from "node:zlib";
import { createClient } from "@supabase/supabase-js";
import { afterAll, expect, test, vi } from "vitest";
import { withDatabaseShortcut } from "#server/database-fetch.ts";

const ROWS = [{ title: "é🎬".repeat(40_000) }];

let answer;
const server = createServer((request, response) => answer(request, response));
await once(server.listen(0, "127.0.0.1"), "listening");
const url = `http://127.0.0.1:${server.address().port}`;
vi.stubEnv("SUPABASE_URL", url);

afterAll(() => server.close().closeAllConnections());

const db = createClient(url, "key", {
  db: { retry: false },
  global: { fetch: withDatabaseShortcut(() => Promise.reject(new Error("Not the shortcut"))) },
});

test("a packed answer, as hosted Supabase gives, is read whole and with its count", async () => {
  answer = (request, response) => {
    const headers = { "Content-Encoding": request.headers["accept-encoding"] };
    response.writeHead(200, { ...headers, "Content-Range": "0-0/7" });
    response.end(gzipSync(JSON.stringify(ROWS)));
  };

  expect(await db.from("videos").select("*", { count: "exact" })).toMatchObject({
    data: ROWS,
    count: 7,
  });
  expect(await db.from("videos").select("*", { count: "exact", head: true })).toMatchObject({
    error: null,
    count: 7,
  });
});

test("arguments arrive as they were given", async () => {
  answer = (request, response) => request.pipe(response);

  expect((await db.rpc("echo", ROWS[0])).data).toEqual(ROWS[0]);
});

test("an answer that is cut off, or given up on half-way, is no answer", async () => {
  answer = (_request, response) => response.write("[1", () => response.destroy());
  expect(await db.rpc("cut")).toMatchObject({ status: 0, data: null });

  const giveUp = new AbortController();
  answer = (_request, response) => response.write("[1", () => setTimeout(() => giveUp.abort(), 50));
  expect(await db.rpc("stall").abortSignal(giveUp.signal)).toMatchObject({ status: 0, data: null });
});
