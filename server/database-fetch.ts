// Every request calls the database, and Node's `fetch` spends more on its web streams than on the
// call. An answer from REST is one small piece of JSON, so it is read whole, without them.
import { request as sendPlain, type IncomingMessage } from "node:http";
import { request as sendSecure } from "node:https";
import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import { serviceAt } from "#app/platform/services.server.ts";
import { TextResponse } from "#app/platform/text-response.server.ts";

function exchange(url: string, init: RequestInit): Promise<[IncomingMessage, Buffer]> {
  const send = url.startsWith("https:") ? sendSecure : sendPlain;
  const headers = { "accept-encoding": "gzip", ...Object.fromEntries(new Headers(init.headers)) };

  return new Promise((resolve, reject) => {
    send(url, { method: init.method, headers, signal: init.signal ?? undefined }, (reply) => {
      const chunks: Buffer[] = [];
      reply.on("data", (chunk: Buffer) => chunks.push(chunk));
      reply.on("end", () => resolve([reply, Buffer.concat(chunks)]));
      reply.on("error", reject);
    })
      .on("error", reject)
      .end(init.body);
  });
}

/** The same `fetch`, but for its calls to the database. */
export function withDatabaseShortcut(send: typeof fetch): typeof fetch {
  return async (input, init = {}) => {
    if (typeof input !== "string" || serviceAt(input) !== "database") return send(input, init);

    const [reply, bytes] = await exchange(input, init).catch((fault: unknown) => {
      // As `fetch` does, give the reason for which it was called off.
      init.signal?.throwIfAborted();
      throw fault;
    });
    const isPacked = reply.headers["content-encoding"] === "gzip" && bytes.length > 0;
    return new TextResponse(String(isPacked ? await promisify(gunzip)(bytes) : bytes), {
      status: reply.statusCode,
      statusText: reply.statusMessage,
      // The one that supabase-js reads, for a count.
      headers: { "Content-Range": reply.headers["content-range"] ?? "" },
    });
  };
}
