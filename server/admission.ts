// MediaMTX asks here, on a new connection, for each part that each viewer fetches. So this passes by
// Express, Remix and the request log, which would cost several times what the answer does.
import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { json } from "node:stream/consumers";
import { Counter } from "@prometheus-io/client";
import { admit } from "#app/features/live/admission.server.ts";
import { refuse, type Result } from "#app/lib/result.ts";
import { logFault } from "#app/platform/log.server.ts";

const MAX_BYTES = 8192;

const answered = new Counter({
  name: "marquee_live_admissions_total",
  help: "Questions from MediaMTX, by the status of their answer.",
  labelNames: ["status"],
});

async function decide(request: IncomingMessage): Promise<Result> {
  if (!(Number(request.headers["content-length"]) <= MAX_BYTES)) {
    return refuse(413, `Send a Content-Length of at most ${MAX_BYTES}.`);
  }
  try {
    return await admit(await json(request).catch(() => undefined));
  } catch (fault) {
    logFault("Answering MediaMTX", fault);
    return refuse(503, "The site could not tell. Try again in a moment.");
  }
}

function send(response: ServerResponse, verdict: Result): void {
  const status = verdict.ok ? 204 : verdict.status;
  answered.inc({ status });
  // Close first, so that TIME_WAIT is on our side. On its side, MediaMTX would run out of ports.
  response.writeHead(status, { "Content-Type": "text/plain", Connection: "close" });
  response.end(verdict.ok ? undefined : verdict.message);
}

export function withAdmission(site: RequestListener): RequestListener {
  return (request, response) => {
    if (request.method !== "POST" || request.url !== "/live/admit") return site(request, response);
    void decide(request).then((verdict) => send(response, verdict));
  };
}
