import { once } from "node:events";
import http from "node:http";
import type net from "node:net";
import { afterEach, onTestFinished, vi } from "vitest";

afterEach(() => void vi.unstubAllEnvs());

/** What one check finds, taken alone, on the shared stack with these settings changed. */
export async function findingOf(name: string, changes: Record<string, string>, patience?: number) {
  for (const [setting, value] of Object.entries(changes)) vi.stubEnv(setting, value);
  // The platform reads its settings once.
  vi.resetModules();
  const { settings } = await import("#app/platform/settings.server.ts");
  const { CHECKS } = await import("#cli/doctor/checks.ts");
  const { examine } = await import("#cli/doctor/examine.ts");

  const alone = { ...CHECKS.find((check) => check.name === name), needs: [], skip: undefined };
  const [{ verdict, text }] = await Array.fromAsync(examine([alone], settings(), patience));
  return `${verdict}: ${text}`;
}

export async function hostOf(server: net.Server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return `127.0.0.1:${server.address().port}`;
}

export async function urlAnswering(status: number, body: object) {
  const answer = (_request, response) => response.writeHead(status).end(JSON.stringify(body));
  return `http://${await hostOf(http.createServer(answer))}`;
}
