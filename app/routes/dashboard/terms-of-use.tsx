import { useLoaderData } from "@remix-run/react";
import { Article } from "#app/features/pages/components/article.tsx";
import { PAGES } from "#app/features/pages/page.ts";
import { readPage } from "#app/features/pages/read-page.server.ts";
import { titled } from "#app/shell/site.ts";

export const meta = titled(PAGES.terms.title);

export const loader = () => readPage("terms");

export default function TermsOfUse() {
  return <Article {...useLoaderData<typeof loader>()} />;
}
