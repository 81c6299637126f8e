// A migrated database, made once a run, which each stack copies in place of initdb and the migrations.
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openStack, startDatabase } from "#cli/stack/stack.ts";
import { reservePorts } from "#embedded/ports.ts";

/** It lives in the copies alone, so no setting of the product can turn fsync off. */
const NOT_DURABLE = "fsync = off\nfull_page_writes = off\n";

/** Gives the secret that opens the cluster. Each copy makes its other secrets anew. */
async function migrateIn(dataDir: string, interrupted: AbortSignal): Promise<string> {
  using ports = await reservePorts();
  await using stack = await openStack({ DATA_DIR: dataDir, PORT: String(ports.port) }, interrupted);
  await startDatabase(stack);
  return stack.plan.config.secrets.superuserPassword;
}

/** A data folder for `TEST_TEMPLATE` to name, which is removed when this is disposed of. */
export async function createTemplate(
  interrupted: AbortSignal,
): Promise<{ path: string } & Disposable> {
  using made = new DisposableStack();
  const { path } = made.use(fs.mkdtempDisposableSync(join(tmpdir(), "marquee-template-")));
  const superuserPassword = await migrateIn(path, interrupted);

  for (const name of fs.readdirSync(path).filter((name) => name !== "postgres")) {
    fs.rmSync(join(path, name), { recursive: true });
  }
  fs.writeFileSync(join(path, "secrets.json"), JSON.stringify({ superuserPassword }));
  fs.appendFileSync(join(path, "postgres/postgresql.auto.conf"), NOT_DURABLE);
  return Object.assign(made.move(), { path });
}
