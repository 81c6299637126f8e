import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { createSecureContext } from "node:tls";
import { z } from "zod";
import { loadSettingsFile } from "#cli/environment.ts";
import { Failure } from "#cli/failure.mjs";
import { TYPED_IN } from "#cli/root.mjs";
import { ensureProgram } from "#cli/setup/ensure-program.mjs";
import { MEDIAMTX } from "#cli/setup/programs.mjs";

const SITE = "must be the address of the site's /live/admit";
const PUBLIC = "must be HOST:PORT or :PORT";
const PRIVATE = "must be 127.0.0.1:PORT, since only the relay is to reach it";
const PEM = "must name a PEM file";

const portOf = (address: string): number => Number(address.split(":").at(-1));

const pemFile = z
  .string(PEM)
  .transform((path) => resolve(TYPED_IN, path))
  .refine(existsSync, PEM);

/** MediaMTX's own variables, of which the relay takes these over. */
const relaySettings = z.object({
  MTX_AUTHHTTPADDRESS: z.url(SITE),
  MTX_RTMPSADDRESS: z
    .string()
    .regex(/:\d+$/, PUBLIC)
    .default(":1936")
    .transform((address) => ({
      host: address.replace(/:\d+$|[[\]]/g, "") || undefined,
      port: portOf(address),
    })),
  MTX_RTMPADDRESS: z
    .string()
    .regex(/^127\.0\.0\.1:\d+$/, PRIVATE)
    .default("127.0.0.1:1935")
    .transform(portOf),
  MTX_RTMPSERVERCERT: pemFile,
  MTX_RTMPSERVERKEY: pemFile,
});

export async function mediamtx(): Promise<void> {
  if (!existsSync("mediamtx.yml")) {
    throw new Failure("The Docker image cannot run MediaMTX. Use the package or a checkout.");
  }
  loadSettingsFile();
  const { data, error } = relaySettings.safeParse(process.env);
  if (error) {
    const faults = error.issues.map(({ path, message }) => `${path.join()} ${message}`);
    throw new Failure(
      `Check the settings: ${faults.join("; ")}. docs/hosting/live-streams.md has an example.`,
    );
  }
  const certificate = { cert: data.MTX_RTMPSERVERCERT, key: data.MTX_RTMPSERVERKEY };
  try {
    createSecureContext({
      cert: readFileSync(certificate.cert),
      key: readFileSync(certificate.key),
    });
  } catch (fault) {
    throw new Failure(`Check MTX_RTMPSERVERCERT and MTX_RTMPSERVERKEY: ${String(fault)}`);
  }
  await ensureProgram(MEDIAMTX);

  const { runMediamtx } = await import("#embedded/mediamtx/run.ts");
  process.exitCode = await runMediamtx({
    folder: TYPED_IN,
    from: data.MTX_RTMPSADDRESS,
    to: data.MTX_RTMPADDRESS,
    admitUrl: data.MTX_AUTHHTTPADDRESS,
    certificate,
    settings: Object.fromEntries(
      Object.entries(process.env).filter(([name]) => name.startsWith("MTX_")),
    ),
    onLog: console.log,
    // If the command is killed, MediaMTX is not left holding its ports.
    onStart: (server) => process.prependOnceListener("disconnect", () => server.kill("SIGINT")),
  });
}
