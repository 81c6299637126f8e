import { gzipSync } from "node:zlib";
import compression from "compression";
import type { Request, Response } from "express";

const LEAST_BYTES = 1024;

/** A playlist repeats one long address for each segment, but is not a type that is compressed. */
export const compress = compression({
  threshold: LEAST_BYTES,
  // Of gzip, which scripts and apps ask for: 5% more bytes than the default, for much less work.
  level: 3,
  filter: (request, response) =>
    String(response.getHeader("Content-Type")).includes("mpegurl") ||
    compression.filter(request, response),
});

/** For a small answer. Packing it at once takes less than handing it to another thread. */
export function sendWhole(request: Request, response: Response, text: string): void {
  const isPacked = text.length >= LEAST_BYTES && request.acceptsEncodings("gzip");
  const body = isPacked ? gzipSync(text, { level: 1 }) : Buffer.from(text);
  if (isPacked) response.setHeader("Content-Encoding", "gzip");
  response.setHeader("Content-Length", body.length).end(body);
}
