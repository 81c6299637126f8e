import { useLoaderData } from "@remix-run/react";
import { Article } from "#app/features/pages/components/article.tsx";
import { PAGES } from "#app/features/pages/page.ts";
import { readPage } from "#app/features/pages/read-page.server.ts";
import { titled } from "#app/shell/site.ts";

export const meta = titled(PAGES.help.title);

export const loader = () => readPage("help");

export default function HelpInfo() {
  return <Article {...useLoaderData<typeof loader>()} />;
}
