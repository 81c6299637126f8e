// Writes the OpenAPI document from the schemas that the routes parse with and answer by.
import { z } from "zod";

const REFUSALS = {
  400: "Invalid input. The message names the field.",
  401: "The token is missing, invalid or expired.",
  403: "Not the caller's to do, or the caller has not called `create-user` yet.",
  404: "Missing, or hidden from the caller.",
  409: "It is taken.",
  413: "Too large, or past the caller's quota.",
  415: "The wrong kind of file or body. Files are judged by content.",
  429: "Too many, too quickly.",
  503: "A service is down. Try again.",
};

type Status = keyof typeof REFUSALS;

/** What one call of the JSON API takes and gives. */
export interface Operation {
  route: `${"GET" | "POST" | "PUT" | "DELETE"} /${string}`;
  summary: string;
  token: "required" | "optional" | "none";
  query?: z.ZodObject;
  json?: z.ZodObject;
  form?: z.ZodObject;
  gives: z.ZodType;
  /** Beyond those that follow from its token, path and body. */
  refuses?: Status[];
}

/** By operation id. */
export type Operations = Record<string, Operation>;

export const apiTime = z.iso.datetime();
export const apiNotice = z.object({ message: z.string() }).meta({ id: "Notice" });
export const callerId = z.string().optional().describe("The caller's Firebase uid or `_id`.");

const USER_ID = "A Firebase uid, or a user's `_id`.";
const PATH_PARAMETERS: Record<string, string> = {
  id: "A video's `_id`.",
  chatId: "A chat's `_id`.",
  uid: USER_ID,
  userId: USER_ID,
  username: "In any letter case.",
};
const SECURITY = { required: [{ firebase: [] }], optional: [{}, { firebase: [] }], none: [] };
const LINK = { description: '`<…>; rel="next"`, where more remain.', schema: { type: "string" } };
const RETRY_AFTER = { description: "The seconds to wait.", schema: { type: "integer" } };

type JsonSchema = z.core.JSONSchema.BaseSchema;
type Convert = (schema: z.ZodType) => JsonSchema;

/** Schemas that have an `id` are put in `named`, and referred to. */
function converter(named: Record<string, unknown>): Convert {
  return (schema) => {
    // Inside an array, so that a named schema is referred to even when it is the whole.
    const { items, $defs } = z.toJSONSchema(schema.array(), {
      // As input, objects are left open, so that a new field breaks no client.
      io: "input",
      override: ({ jsonSchema }) => {
        if (jsonSchema.format) delete jsonSchema.pattern;
        if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
        if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      },
    });
    Object.assign(named, relink($defs ?? {}));
    return relink(items);
  };
}

function relink(schema: unknown): JsonSchema {
  const text = JSON.stringify(schema).replaceAll("#/$defs/", "#/components/schemas/");
  return JSON.parse(text) as JsonSchema;
}

function refusalsOf({ route, token, query, json, form, refuses = [] }: Operation): Set<Status> {
  const statuses: Status[] = [...refuses];
  if (token !== "none") statuses.push(401, 503);
  if (token === "required") statuses.push(403);
  if (route.includes("{")) statuses.push(404);
  if (query) statuses.push(400);
  if (json) statuses.push(400, 413);
  if (form) statuses.push(400, 413, 415);
  return new Set(statuses);
}

function parametersOf({ route, query }: Operation, convert: Convert): object[] {
  const inPath = Array.from(route.matchAll(/\{(\w+)\}/g), ([, name = ""]) => ({
    name,
    in: "path",
    required: true,
    description: PATH_PARAMETERS[name],
    schema: { type: "string" },
  }));
  const { properties = {}, required = [] } = query ? convert(query) : {};
  const inQuery = Object.entries(properties).map(([name, schema]) => ({
    name,
    in: "query",
    required: required.includes(name),
    schema,
  }));
  return [...inPath, ...inQuery];
}

function operationOf(call: Operation, convert: Convert): object {
  const { summary, token, query, json, form, gives } = call;
  const contentOf = (schema: z.ZodType, type = "application/json") => ({
    [type]: { schema: convert(schema) },
  });
  const body = json ? contentOf(json) : form && contentOf(form, "multipart/form-data");
  const isPaged = query && ("cursor" in query.shape || "after" in query.shape);
  const refusals = [...refusalsOf(call)].map((status): [Status, object] => [
    status,
    {
      description: REFUSALS[status],
      ...(status === 429 && { headers: { "Retry-After": RETRY_AFTER } }),
      content: contentOf(apiNotice),
    },
  ]);

  return {
    summary,
    security: SECURITY[token],
    parameters: parametersOf(call, convert),
    ...(body && { requestBody: { required: true, content: body } }),
    responses: {
      200: {
        description: "Done.",
        ...(isPaged && { headers: { Link: LINK } }),
        content: contentOf(gives),
      },
      ...Object.fromEntries(refusals),
    },
  };
}

export function writeOpenApi(
  { url, ...info }: { title: string; version: string; url: string },
  operationsByTag: Record<string, Operations>,
): object {
  const schemas = {};
  const convert = converter(schemas);
  const paths: Record<string, object> = {};

  for (const [tag, calls] of Object.entries(operationsByTag)) {
    for (const [operationId, call] of Object.entries(calls)) {
      const [method = "", path = ""] = call.route.split(" ");
      const operation = { operationId, tags: [tag], ...operationOf(call, convert) };
      paths[path] = { [method.toLowerCase()]: operation };
    }
  }

  const firebase = { type: "http", scheme: "bearer", bearerFormat: "Firebase ID token" };
  return {
    openapi: "3.1.0",
    info,
    servers: [{ url }],
    tags: Object.keys(operationsByTag).map((name) => ({ name })),
    paths,
    components: { schemas, securitySchemes: { firebase } },
  };
}
