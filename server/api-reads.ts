// A GET of the JSON API is one loader and one small answer. Remix's router and streams would cost
// as much again, so the loader is called from here.
import type { AppLoadContext, ServerBuild } from "@remix-run/node";
import express, { type Request, type RequestHandler, type Response } from "express";
import { sendWhole } from "./compress.ts";

type ContextOf = (request: Request, response: Response) => AppLoadContext;

/** Whatever else begins with /api goes on to Remix, as all of it does in development. */
export function apiReads({ routes }: ServerBuild, contextOf: ContextOf): RequestHandler {
  const router = express.Router();

  for (const { path, module } of Object.values(routes)) {
    if (!path?.startsWith("api/") || path.endsWith("*")) continue;

    async function answer(request: Request, response: Response): Promise<void> {
      const { method, originalUrl, params } = request;
      const { authorization } = request.headers;
      const headers = authorization === undefined ? undefined : { authorization };
      const reply = (await module.loader?.({
        request: new Request(`http://site${originalUrl}`, { method, headers }),
        params,
        context: contextOf(request, response),
      })) as globalThis.Response;

      response.status(reply.status).setHeaders(reply.headers);
      sendWhole(request, response, await reply.text());
    }
    router.get(`/${path}`, (request, response, next) => void answer(request, response).catch(next));
  }
  return router;
}
