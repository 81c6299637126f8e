import { isDeepStrictEqual } from "node:util";
import { type Request, type Response, Router } from "express";
import type { z } from "zod";
import type { Reply } from "../records.ts";
import { Refusal } from "../refusal.ts";
import { atomically, db } from "../state.ts";
import { now } from "../time.ts";
import { parse } from "./parameters.ts";

const MAX_KEY_LENGTH = 255;

const isV2 = ({ path }: Request) => path.startsWith("/v2/");

function replyOf(work: () => object): Reply {
  try {
    return { status: 200, body: atomically(work) };
  } catch (fault) {
    if (fault instanceof Refusal) return fault.reply;
    throw fault;
  }
}

/** A key gets its first answer again. In version 1 that holds for a refusal too, such as a decline. */
function onceFor(key: string, request: Request, response: Response, work: () => object): Reply {
  if (key.length > MAX_KEY_LENGTH) {
    throw new Refusal(`An idempotency key has at most ${MAX_KEY_LENGTH} characters.`);
  }
  const asked: unknown = JSON.parse(JSON.stringify([request.path, request.body]));
  const saved = db.savedReplies.find(key);
  if (saved) {
    if (!isDeepStrictEqual(saved.request, asked)) {
      throw new Refusal(`The idempotency key '${key}' was first used for another request.`, {
        type: "idempotency_error",
      });
    }
    response.set("Idempotent-Replayed", "true");
    return saved;
  }

  return atomically(() => {
    const reply = replyOf(work);
    if (reply.status === 200 || !isV2(request)) {
      db.savedReplies.save({ id: key, created: now(), request: asked, ...reply });
    }
    return reply;
  });
}

/** `answer` gets the checked parameters and the path's `:id`, and runs as one transaction. */
export function endpoint<Params>(
  method: "get" | "post" | "delete",
  path: string,
  schema: z.ZodType<Params>,
  answer: (params: Params, id: string) => object,
): Router {
  return Router({ caseSensitive: true })[method](path, (request, response) => {
    const params = parse(schema, method === "post" ? request.body : request.query, isV2(request));
    const work = () => answer(params, request.params.id ?? "");

    const key = method === "post" && request.get("Idempotency-Key");
    const { status, body } = key ? onceFor(key, request, response, work) : replyOf(work);
    response.status(status).json(body);
  });
}
