import { dirname } from "node:path";
import { expect, test } from "vitest";
import { marquee } from "#tests/support/marquee.ts";
import packageJson from "../../package.json" with { type: "json" };

test("--help lists the commands", async () => {
  const { code, stdout } = await marquee(["--help"]);

  expect(code).toBe(0);
  for (const command of ["start", "serve", "worker", "migrate", "doctor", "admin", "demo", "dev"]) {
    expect(stdout).toContain(`\n  ${command} `);
  }
});

test("--help after a command explains that command, or lists its family", async () => {
  const grant = await marquee(["admin", "grant", "--help"]);
  const admin = await marquee(["admin", "--help"]);

  expect(grant.stdout).toMatch(/^Usage: marquee admin grant EMAIL\n.*DATABASE_URL/s);
  expect(admin.stdout.match(/(?<=^ {2})\w+ \w+/gm)).toEqual([
    "admin grant",
    "admin revoke",
    "admin list",
    "admin invite",
  ]);
});

test("--version prints the package's version", async () => {
  expect(await marquee(["--version"])).toMatchObject({
    code: 0,
    stdout: `${packageJson.version}\n`,
  });
});

test("bench lists the benchmarks, and fails if it was given an unknown one", async () => {
  const list = expect.stringContaining("\n  media ");

  expect(await marquee(["bench"])).toMatchObject({ code: 0, stdout: list });
  expect(await marquee(["bench", "medai"])).toMatchObject({ code: 1, stderr: list });
});

test.for([
  { args: [], line: /^Name a command\. Choose from: start, .*\n$/ },
  { args: ["strat"], line: /^"strat" is not a command\. .*\n$/ },
  { args: ["demo"], line: /^"demo" is not a command\. .*demo remove.*\n$/ },
  { args: ["admin", "grant"], line: /^EMAIL is missing\. Usage: marquee admin grant EMAIL\n$/ },
  { args: ["admin", "grant", "a@example.com", "b"], line: /^Unexpected "b"\. .*\n$/ },
  { args: ["start", "--supabase"], line: /^Unexpected "--supabase"\. Usage: marquee start\n$/ },
  { args: ["browsers", "safari"], line: /^Unexpected "safari"\. Choose from: firefox, .*\n$/ },
  { args: ["test", "--watch"], line: /^Unexpected "--watch"\. .*\n$/ },
  { args: ["test", "no-such-file"], line: /^No test file's path holds "no-such-file"\.\n$/ },
])("marquee $args is refused in one line", async ({ args, line }) => {
  const { code, stderr } = await marquee(args);

  expect(stderr).toMatch(line);
  expect(code).toBe(1);
});

test("dev --supabase says so when there is no Docker", async () => {
  const PATH = dirname(process.execPath);
  const { code, stderr } = await marquee(["dev", "--supabase"], {
    PATH,
    // For a machine whose Docker sits beside its Node.
    DOCKER_HOST: "unix:///dev/null",
  });

  expect(stderr).toMatch(/^`supabase start` needs Docker.*\n$/);
  expect(code).toBe(1);
});
