import { randomBytes } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { EmbeddedConfig } from "./config.ts";
import { writePrivateFile } from "./private-file.ts";

type Secrets = EmbeddedConfig["secrets"];

export function newSecrets(): Secrets {
  const random = () => randomBytes(24).toString("hex");
  return {
    superuserPassword: random(),
    databasePassword: random(),
    jwtSecret: random(),
    publishableKey: `sb_publishable_${random()}`,
    secretKey: `sb_secret_${random()}`,
    sessionSecret: random(),
    stripeSecretKey: `sk_test_${random()}`,
    stripeWebhookSecret: `whsec_${random()}`,
    mediamtxSecret: random(),
  };
}

/** The data folder's secrets. Any that it lacks, as after an upgrade, are made and saved. */
export function secretsOf(dataDir: string): Secrets {
  const path = join(dataDir, "secrets.json");
  const saved = existsSync(path) ? readFileSync(path, "utf8") : "{}";
  const secrets = { ...newSecrets(), ...(JSON.parse(saved) as Partial<Secrets>) };

  const text = JSON.stringify(secrets, null, 2);
  if (text !== saved) writePrivateFile(path, text);
  return secrets;
}
