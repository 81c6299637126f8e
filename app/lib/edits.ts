// An edit form sends, beside what is typed, the values that it was loaded with. Comparing the two
// tells what the person changed, and comparing with what is saved tells what changed elsewhere.

/** A form's values by name. A tick box has a boolean. */
export type Values = Record<string, string | boolean>;

/** A field, or several that only make sense together. It changes as a whole. */
export interface Part {
  label: string;
  /** By default, the one field that has the part's name. */
  fields?: string[];
  /** The same for two sets of values that mean the same. */
  meaning?: (values: Values) => string;
  /** Words for what is saved, for someone whose form was `loaded` with something else. */
  describe?: (saved: Values, loaded: Values) => string;
}

/** A part that is one plain field needs only its label. */
export type Parts<Name extends string = string> = Record<Name, Part | string>;

export interface NamedPart<Name extends string = string> extends Required<Part> {
  name: Name;
}

function wordsFor(value: string | boolean = ""): string {
  if (typeof value === "boolean") return value ? "On" : "Off";
  // Browsers send line breaks as CRLF, and the ends of a text are trimmed when it is saved.
  return value.replace(/\r\n?/g, "\n").trim();
}

export function listParts<Name extends string>(parts: Parts<Name>): NamedPart<Name>[] {
  return (Object.entries(parts) as [Name, Part | string][]).map(([name, given]) => {
    const part = typeof given === "string" ? { label: given } : given;
    const meaning = part.meaning ?? ((values: Values) => wordsFor(values[name]));
    return { name, fields: [name], meaning, describe: meaning, ...part };
  });
}

export function differs(part: NamedPart, one: Values, other: Values): boolean {
  return part.meaning(one) !== part.meaning(other);
}

/** Of a record, the values that these parts hold, as a form shows them. */
export function valuesOf(parts: NamedPart[], record: object): Values {
  const given = record as Record<string, string | number | boolean | null | undefined>;
  const entries = parts
    .flatMap(({ fields }) => fields)
    .map((name) => {
      const value = given[name] ?? "";
      return [name, typeof value === "number" ? String(value) : value] as const;
    });
  return Object.fromEntries(entries);
}

/** What a form holds now. A field that it does not show is as it was loaded. */
export function valuesIn(form: FormData, loaded: Values): Values {
  const entries = Object.entries(loaded).map(([name, was]): [string, string | boolean] => {
    const value = form.get(name);
    // A box that is not ticked sends nothing.
    if (typeof was === "boolean") return [name, value !== null];
    return [name, typeof value === "string" ? value : was];
  });
  return Object.fromEntries(entries);
}

export function filesIn(form: FormData): [field: string, file: File][] {
  return [...form].flatMap(([field, value]) =>
    typeof value !== "string" && value.name ? [[field, value]] : [],
  );
}

/** Reads values that travelled in a form as JSON. Anything else in their place counts as none. */
export function parseValues(json: unknown): Values {
  try {
    const entries = Object.entries(JSON.parse(json as string) as Record<string, unknown>);
    return Object.fromEntries(
      entries.filter(([, value]) => typeof value === "string" || typeof value === "boolean"),
    ) as Values;
  } catch {
    return {};
  }
}
