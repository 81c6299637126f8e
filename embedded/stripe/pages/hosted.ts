import express, { type Response, Router } from "express";
import type { Stored } from "../records.ts";
import { atomically, type PageName } from "../state.ts";
import type { Collection } from "../store.ts";
import { documentOf, html, type Html } from "./html.ts";

export type Outcome = { title: string; body: Html; status?: number } | { redirect: string };

interface Handlers<Item> {
  show: (item: Item) => Outcome;
  submit?: (item: Item, fields: URLSearchParams) => Outcome;
}

const NOT_FOUND: Outcome = {
  status: 404,
  title: "Page not found",
  body: html`<p>This link leads nowhere. Go back to the site, and try again.</p>`,
};

function send(response: Response, outcome: Outcome): void {
  response.set({
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; img-src data:",
  });
  if ("redirect" in outcome) response.redirect(303, outcome.redirect);
  else response.status(outcome.status ?? 200).send(documentOf(outcome.title, outcome.body));
}

/** The page of each record in a collection. Its buttons post to its own address. */
export function hostedPage<Item extends Stored>(
  name: PageName,
  collection: Collection<Item>,
  { show, submit = show }: Handlers<Item>,
): Router {
  const path = `/${name}/:id` as const;
  const outcomeFor = (id: string, handle: (item: Item) => Outcome) => {
    const item = collection.find(id);
    return item ? atomically(() => handle(item)) : NOT_FOUND;
  };

  return Router()
    .get(path, ({ params }, response) => send(response, outcomeFor(params.id, show)))
    .post(path, express.text({ type: "*/*" }), ({ params, body }, response) => {
      const fields = new URLSearchParams(typeof body === "string" ? body : "");
      send(
        response,
        outcomeFor(params.id, (item) => submit(item, fields)),
      );
    });
}
