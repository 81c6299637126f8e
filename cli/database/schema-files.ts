import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import postgres from "postgres";
import { Failure } from "#cli/failure.mjs";
import { ROOT } from "#cli/root.mjs";

const FOLDER = join(ROOT, "supabase/schemas");
/** It takes away the default grants, which must happen before anything is created. */
const FIRST_FILE = "platform/foundations.sql";

/** Up to a semicolon that is not in a comment, a string, a quoted name or a dollar-quoted body. */
const STATEMENT = /(?:--.*|\/\*[^]*?\*\/|'[^']*'|"[^"]*"|(\$\w*\$)[^]*?\1|[^;])+/g;
const LEADING_COMMENTS = /^(?:\s|--.*|\/\*[^]*?\*\/)*/;
const CREATED_NAME = /^create (?:unlogged )?(?:table|view|function|type|domain) ([\w.]+)/i;
const QUALIFIED_NAME = /\w+\.\w+/;

/** The SQLSTATEs of a table, function or type that does not exist. */
const UNDEFINED = ["42P01", "42883", "42704"];

export interface Statement {
  file: string;
  line: number;
  text: string;
}

interface Refusal {
  statement: Statement;
  error: postgres.PostgresError;
}

const countLines = (text: string) => text.split("\n").length;

export function statementsIn(file: string, source: string): Statement[] {
  return [...source.matchAll(STATEMENT)].flatMap(({ 0: withComments, index }) => {
    const text = withComments.replace(LEADING_COMMENTS, "");
    const line = countLines(source.slice(0, index + withComments.length - text.length));
    return text ? [{ file, line, text }] : [];
  });
}

export function readSchemaFiles(): Statement[] {
  const files = new Set([FIRST_FILE, ...globSync("**/*.sql", { cwd: FOLDER }).sort()]);
  return [...files].flatMap((file) =>
    statementsIn(`supabase/schemas/${file}`, readFileSync(join(FOLDER, file), "utf8")),
  );
}

function describe({ statement: { file, line, text }, error }: Refusal): string {
  const offset = countLines(text.slice(0, Number(error.position ?? 0))) - 1;
  return `${file}:${line + offset}: ${error.message}`;
}

/** One typo in a table fails all that depends on the table. This leaves those failures out. */
function rootCauses(refusals: Refusal[]): Refusal[] {
  const unmade = refusals.flatMap(({ statement }) => CREATED_NAME.exec(statement.text)?.[1] ?? []);
  const causes = refusals.filter(
    ({ error }) => !unmade.includes(QUALIFIED_NAME.exec(error.message)?.[0] ?? ""),
  );
  // Statements that wait for each other have no first cause.
  return causes.length > 0 ? causes : refusals;
}

/**
 * The files are arranged for readers, and not by what depends on what. So a statement that names
 * something undefined is tried again after the others, for as long as any of them succeeds.
 */
export async function applyStatements(sql: postgres.Sql, statements: Statement[]): Promise<void> {
  const waiting: Refusal[] = [];
  for (const statement of statements) {
    try {
      await sql.unsafe(statement.text).simple();
    } catch (error) {
      if (!(error instanceof postgres.PostgresError)) throw error;
      if (!UNDEFINED.includes(error.code)) throw new Failure(describe({ statement, error }));
      waiting.push({ statement, error });
    }
  }

  if (waiting.length === 0) return;
  if (waiting.length === statements.length) {
    throw new Failure(rootCauses(waiting).map(describe).join("\n"));
  }
  const remaining = waiting.map(({ statement }) => statement);
  return applyStatements(sql, remaining);
}
