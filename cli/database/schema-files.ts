import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import postgres from "postgres";
import { Failure } from "#cli/failure.mjs";
import { ROOT } from "#cli/root.mjs";

const FOLDER = join(ROOT, "supabase/schemas");
/** It takes away the default grants, which must happen before anything is created. */
const FIRST_FILE = "platform/foundations.sql";

/** Up to a semicolon that is not in a comment, a string, a quoted name or a dollar-quoted body. */
const STATEMENT = /(?:--.*|'[^']*'|"[^"]*"|(\$[a-z_]*\$)[^]*?\1|[^;])+/g;
const LEADING_COMMENTS = /^(?:\s|--.*)*/;

/** The SQLSTATEs of a table, function or type that does not exist. */
const UNDEFINED = ["42P01", "42883", "42704"];

export interface Statement {
  /** As `file:line`. */
  place: string;
  text: string;
}

export function statementsIn(file: string, source: string): Statement[] {
  return [...source.matchAll(STATEMENT)].flatMap(({ 0: withComments, index }) => {
    const text = withComments.replace(LEADING_COMMENTS, "");
    const line = source.slice(0, index + withComments.length - text.length).split("\n").length;
    return text ? [{ place: `${file}:${line}`, text }] : [];
  });
}

export function readSchemaFiles(): Statement[] {
  const files = new Set([FIRST_FILE, ...globSync("**/*.sql", { cwd: FOLDER }).sort()]);
  return [...files].flatMap((file) =>
    statementsIn(`supabase/schemas/${file}`, readFileSync(join(FOLDER, file), "utf8")),
  );
}

/**
 * The files are arranged for readers, and not by what depends on what. So a statement that names
 * something undefined is tried again after the others, for as long as any of them succeeds.
 */
export async function applyStatements(sql: postgres.Sql, statements: Statement[]): Promise<void> {
  const waiting = new Map<Statement, string>();
  for (const statement of statements) {
    try {
      await sql.unsafe(statement.text).simple();
    } catch (error) {
      if (!(error instanceof postgres.PostgresError)) throw error;
      const problem = `${statement.place}: ${error.message}`;
      if (!UNDEFINED.includes(error.code)) throw new Failure(problem);
      waiting.set(statement, problem);
    }
  }

  if (waiting.size === 0) return;
  if (waiting.size === statements.length) throw new Failure([...waiting.values()].join("\n"));
  return applyStatements(sql, [...waiting.keys()]);
}
