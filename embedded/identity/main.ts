import { createServer, type IncomingMessage } from "node:http";
import { join } from "node:path";
import { isLoopback } from "#app/lib/addresses.ts";
import { configFromLauncher } from "#embedded/config.ts";
import { FIREBASE_PROJECT_ID } from "#embedded/settings.ts";
import { AccountFiles } from "./account-files.ts";
import { DurableProject } from "./durable-project.ts";
import { createApp, type EmailedCode } from "./emulator.ts";

const { dataDir, siteUrl, ports } = configFromLauncher();

const PURPOSES: Record<string, string> = {
  resetPassword: "To reset the password of",
  verifyEmail: "To verify",
  verifyAndChangeEmail: "To change an account's address to",
  recoverEmail: "To change an account's address back to",
};

/** The terminal stands in for the inbox. The link is the one that Firebase's email would hold. */
function printLink({ email, newEmail, oobLink }: EmailedCode): void {
  const { searchParams } = new URL(oobLink);
  const mode = searchParams.get("mode") ?? "";
  const link = `${siteUrl}/auth/action?mode=${mode}&oobCode=${searchParams.get("oobCode")}`;
  console.log(`${PURPOSES[mode] ?? "To go on as"} ${newEmail ?? email}, open ${link}`);
}

/**
 * The emulator lets any web page read every account. Admit only the site's pages and its own,
 * and no foreign host name that has been pointed at loopback.
 */
function isTrusted({ headers: { host, origin } }: IncomingMessage): boolean {
  const trustedPorts = [new URL(siteUrl).port, String(ports.identity)];
  const target = URL.parse(`http://${host}`);
  if (!target || !isLoopback(target.hostname)) return false;
  if (origin === undefined) return true;

  const page = URL.parse(origin);
  return page !== null && isLoopback(page.hostname) && trustedPorts.includes(page.port);
}

const files = new AccountFiles(join(dataDir, "identity"));
const project = new DurableProject(FIREBASE_PROJECT_ID, files, printLink);
const projects = new Map([[FIREBASE_PROJECT_ID, project]]);
const emulator = await createApp(FIREBASE_PROJECT_ID, undefined, projects);

const server = createServer((request, response) => {
  if (!isTrusted(request)) response.writeHead(403).end();
  else if (request.url === "/health") response.end();
  else emulator(request, response);
});
// Longer than clients keep an idle connection, so that none sends into one that is closing.
server.keepAliveTimeout = 65_000;
server.listen(ports.identity, "127.0.0.1");
