// The actions of forms that change something that is already saved. See `EditGuard` for their pages.
import { randomUUID } from "node:crypto";
import type { SubmissionResult } from "@conform-to/react";
import { json, replace, type TypedResponse } from "@remix-run/node";
import type { z } from "zod";
import {
  differs,
  filesIn,
  listParts,
  parseValues,
  valuesIn,
  valuesOf,
  type Parts,
  type Values,
} from "#app/lib/edits.ts";
import { refuse, type Result } from "#app/lib/result.ts";
import { setCookieForThisPage } from "./cookies.server.ts";
import { submitForm } from "./forms.server.ts";
import { redirectWithToast } from "./toast.server.ts";

type Reply = TypedResponse<{ result: SubmissionResult }>;

export interface Edit<Name extends string = string> {
  /** The parts that the person changed, and that are not saved as that already. */
  changed: Set<Name>;
  loaded: Values;
}

interface Editing<Input, Value, Name extends string> {
  parts: Parts<Name>;
  /** What the form would show if it were opened now. Null if that is gone, for `perform` to say so. */
  saved: Partial<Input> | null;
  /** Gets what is saved, with the person's changes on top. */
  perform: (input: Input, edit: Edit<Name>) => Promise<Result<Value>>;
  respond: (value: Value) => Promise<TypedResponse<never>>;
}

/** Without JavaScript a reply is a new page, on which no file is chosen. It has to say so. */
function noteFiles(form: FormData): void {
  const names = filesIn(form).map(([, { name }]) => name);
  form.set("forgotten", names.join(" and "));
}

/**
 * `submitForm` for an edit form. What the person left alone stays as it is saved now. If they
 * changed a part that was also changed elsewhere, nothing is saved, and the form comes back with
 * both versions. Saving it again then replaces the other.
 */
export function submitEdit<Schema extends z.ZodType<object>, Value, Name extends string>(
  form: FormData,
  schema: Schema,
  { saved, perform, respond, ...editing }: Editing<z.output<Schema>, Value, Name>,
): Promise<Reply> {
  const parts = listParts(editing.parts);
  const claimed = parseValues(form.get("loaded"));
  const current = valuesOf(parts, saved ?? claimed);
  const loaded = valuesOf(parts, { ...current, ...claimed });
  const sent = valuesIn(form, loaded);

  const changed = parts.filter(
    (part) => differs(part, sent, loaded) && differs(part, sent, current),
  );
  const changedElsewhere = parts.filter((part) => differs(part, current, loaded));
  const conflicts = changedElsewhere.filter((part) => changed.includes(part));
  const theirs = changedElsewhere.flatMap(({ fields }) =>
    fields.map((name) => [name, saved?.[name as keyof typeof saved]] as const),
  );

  // A refusal sends all of the form's fields back, and these with them.
  const described = conflicts.map((part) => [part.label, part.describe(current, loaded)]);
  form.set("conflicts", JSON.stringify(Object.fromEntries(described)));
  form.set("loaded", JSON.stringify({ ...loaded, ...valuesOf(conflicts, current) }));
  noteFiles(form);

  const edit = { changed: new Set(changed.map(({ name }) => name)), loaded };
  return submitForm(form, schema, {
    perform: (input) =>
      conflicts.length > 0
        ? refuse(409, "Your change is not saved yet.", "conflicts")
        : perform({ ...input, ...Object.fromEntries(theirs) }, edit),
    respond,
  });
}

/** What the `SideButton` that was pressed asks for. Without one, the form speaks for itself. */
export function askedIn(form: FormData): Record<string, unknown> {
  const side = form.get("side");
  return typeof side === "string" ? parseValues(side) : Object.fromEntries(form);
}

interface Done {
  words: string;
  cookie?: string;
}

interface SideStep<Input> {
  parts: Parts;
  /** The page that the form is on. */
  path: string;
  /** The fields that `perform` uses up. They come back empty. */
  uses?: string[];
  /** As for `submitForm`. */
  once?: Request;
  /** Gives the words that tell what was done, which may be none, and any cookie to set. */
  perform: (input: Input) => Promise<Result<string | Done>> | Result<Done>;
}

/** Answers a `SideButton`. What is typed in its form is neither saved nor lost: it comes back. */
export function submitSideStep<Schema extends z.ZodType>(
  form: FormData,
  schema: Schema,
  { parts, path, uses = [], once, perform }: SideStep<z.output<Schema>>,
): Promise<Reply> {
  noteFiles(form);

  function respond(done: string | Done): Promise<Reply> | Reply {
    const { words, cookie }: Done = typeof done === "string" ? { words: done } : done;
    const headers = cookie ? setCookieForThisPage(cookie) : {};
    // The form comes back with a new client id, or its next press would be taken for a repeat.
    for (const name of [...uses, "clientId"]) form.delete(name);
    const loaded = parseValues(form.get("loaded"));
    const sent = valuesIn(form, loaded);
    const isChanged = listParts(parts).some((part) => differs(part, sent, loaded));
    if (!isChanged && filesIn(form).length === 0) {
      return words
        ? redirectWithToast(path, words, cookie)
        : replace(path, { status: 303, headers });
    }

    noteFiles(form);
    const typed = Object.fromEntries(
      [...form].filter((entry): entry is [string, string] => typeof entry[1] === "string"),
    );
    const message = `${words ? `${words}. ` : ""}Your other changes are not saved yet.`;
    return json(
      { result: { initialValue: typed }, toast: { id: randomUUID(), message } },
      { headers },
    );
  }

  return submitForm(form, schema, { once, perform, respond });
}
