import type { Request } from "express";

/** The path as Remix will read it, with its dots resolved. Empty if the address is malformed. */
export function resolvedPath(request: Request): string {
  return URL.parse(`http://site${request.originalUrl}`)?.pathname ?? "";
}
