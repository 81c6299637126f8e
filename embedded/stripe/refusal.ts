import type { Reply } from "./records.ts";

interface Details {
  status?: number;
  type?: "invalid_request_error" | "card_error" | "idempotency_error";
  code?: string;
  decline_code?: string;
  param?: string;
}

/** An error in Stripe's shape. Throwing it undoes whatever the request has changed. */
export class Refusal extends Error {
  readonly reply: Reply;

  constructor(message: string, { status = 400, ...details }: Details = {}) {
    super(message);
    this.reply = {
      status,
      body: { error: { type: "invalid_request_error", message, ...details } },
    };
  }
}

/** Stripe answers 404 for an id in the path, and 400 for one in a parameter. */
export function noSuch(kind: string, id: string, param?: string): Refusal {
  return new Refusal(`No such ${kind}: '${id}'`, {
    status: param ? 400 : 404,
    code: "resource_missing",
    param: param ?? "id",
  });
}
