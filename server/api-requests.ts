import type { RequestHandler } from "express";
import { resolvedPath } from "./resolved-path.ts";

/** Remix decodes a path and ignores its case. */
const API_PATH = /^\/+api(\/|$)/i;

/**
 * The API reads no cookie, and has no pages. Remix would answer `?_data=root` at any address with
 * the root route's data, so that parameter is dropped too.
 */
export const isolateApi: RequestHandler = (request, _response, next) => {
  if (!API_PATH.test(decodeURI(resolvedPath(request)))) return next();
  delete request.headers.cookie;

  const url = new URL(`http://site${request.originalUrl}`);
  if (url.searchParams.has("_data")) {
    url.searchParams.delete("_data");
    request.url = request.originalUrl = url.pathname + url.search;
  }
  next();
};
