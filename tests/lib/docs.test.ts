import { existsSync, globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";

const PAGES = globSync(["*.md", "{docs,supabase}/**/*.md"]);
const SOURCES = globSync([
  "{app,bench,cli,embedded,server,supabase,tests,worker}/**/*.{ts,tsx,mjs,sql}",
  "{.ci,.github/workflows}/*",
  "{.env.example,Dockerfile,*.js,*.ts,*.yml}",
]);

const HAS_SCHEME = /^[a-z]+:/;
const PAGE_PATH = /\bdocs\/[\w/-]+\.md(#[\w-]+)?/g;

const tokensOf = (file: string) => new MarkdownIt().parse(readFileSync(file, "utf8"), {});

function relativeLinksIn(file: string): string[] {
  return tokensOf(file)
    .flatMap(({ children }) => children ?? [])
    .flatMap((token) => token.attrGet("href") ?? token.attrGet("src") ?? [])
    .map((link) => decodeURI(String(link)))
    .filter((link) => !HAS_SCHEME.test(link));
}

/** As GitHub makes them from the headings. */
function anchorsIn(file: string): string[] {
  return tokensOf(file)
    .filter((_, index, tokens) => tokens[index - 1]?.type === "heading_open")
    .map(({ content }) => content.toLowerCase().replace(/[^\p{L}\d _-]/gu, ""))
    .map((words) => words.replaceAll(" ", "-"));
}

function resolves(link: string, from: string): boolean {
  const [path, anchor] = link.split("#");
  const target = path ? join(dirname(from), path) : from;
  return existsSync(target) && (!anchor || anchorsIn(target).includes(anchor));
}

test("every relative link in the Markdown files leads to a file, and to a heading in it", () => {
  const links = PAGES.flatMap((file) => relativeLinksIn(file).map((link) => ({ file, link })));

  expect(links.length).toBeGreaterThan(0);
  expect(links.filter(({ file, link }) => !resolves(link, file))).toEqual([]);
});

test("every page of the manual that the source names exists", () => {
  const links = SOURCES.flatMap((file) =>
    [...readFileSync(file, "utf8").matchAll(PAGE_PATH)].map(([link]) => ({ file, link })),
  );

  expect(links.length).toBeGreaterThan(0);
  expect(links.filter(({ link }) => !resolves(link, "README.md"))).toEqual([]);
});
