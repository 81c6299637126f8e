// What PostgREST tells Postgres about a request. Each setting lasts until the transaction ends.
import { type Kysely, sql } from "kysely";

interface Caller {
  auth?: { role?: string; uid?: string; jwt?: object };
}

interface Call {
  method: string;
  path: string;
  requestHeaders?: object;
}

async function setAll(transaction: Kysely<unknown>, settings: Record<string, string | undefined>) {
  const json = JSON.stringify(settings);
  await sql`select set_config(key, value, true) from json_each_text(${json})`.execute(transaction);
}

export function setCaller(transaction: Kysely<unknown>, { auth }: Caller): Promise<void> {
  const role = auth?.role || "anon";
  return setAll(transaction, {
    role,
    "request.jwt.claim.role": role,
    "request.jwt.claim.sub": auth?.uid ?? "",
    "request.jwt.claims": auth?.jwt && JSON.stringify(auth.jwt),
  });
}

export function setRequest(transaction: Kysely<unknown>, call: Call): Promise<void> {
  return setAll(transaction, {
    "request.method": call.method,
    "request.path": call.path,
    "request.headers": JSON.stringify(call.requestHeaders ?? {}),
    "response.status": "",
    "response.headers": "",
  });
}
