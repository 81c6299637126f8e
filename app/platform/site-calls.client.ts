import type { Result } from "#app/lib/result.ts";
import { SESSION, announce } from "./broadcasts.ts";

const TIMEOUT_MS = 20_000;
const SILENT_AFTER_MS = 15_000;

/**
 * Asks one of the `/resources` routes, by POST if there is a body. Throws if the site cannot be
 * reached or is in trouble, which is worth trying again. A refusal is not.
 */
export async function askSite<Value>(path: string, body?: object): Promise<Result<Value>> {
  const response = await fetch(`/resources/${path}`, {
    ...(body && {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
    }),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  if (!response.ok && response.status !== 429)
    throw new Error(`The site answered ${response.status}`);
  const answer = (await response.json()) as Result<Value>;
  announce(SESSION, response.headers.get("X-Viewer-Id"));
  return answer;
}

/** The value, or undefined after any kind of failure. For what will be asked again anyway. */
export async function trySite<Value>(path: string, body?: object): Promise<Value | undefined> {
  const answer = await askSite<Value>(path, body).catch(() => undefined);
  return answer?.ok ? answer.value : undefined;
}

let unansweredSince = Infinity;

/** For a route that visitors may ask too, whose body is the value. Undefined after any failure. */
export async function fetchResource<Value>(path: string): Promise<Value | undefined> {
  unansweredSince = Math.min(unansweredSince, Date.now());
  try {
    const response = await fetch(`/resources/${path}`, { signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (!response.ok) return undefined;
    unansweredSince = Infinity;
    return (await response.json()) as Value;
  } catch {
    return undefined;
  }
}

/** Whether `fetchResource` has been failing for so long that nothing should be called live. */
export const isSiteSilent = (): boolean => Date.now() - unansweredSince > SILENT_AFTER_MS;
