import type { LoaderFunctionArgs, MetaFunction } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import { siteTags } from "#app/features/sharing/tags.ts";
import { filterAt } from "#app/features/videos/filter.ts";
import { dbFor } from "#app/platform/supabase.server.ts";
import { Home } from "#app/screens/home/home.tsx";
import { loadHome } from "#app/screens/home/query.server.ts";
import { ErrorPage } from "#app/shell/error-page.tsx";
import { siteIn } from "#app/shell/site.ts";

export const meta: MetaFunction = ({ matches }) => [
  { title: "Home" },
  ...siteTags(siteIn(matches)),
];

export async function loader({ request }: LoaderFunctionArgs) {
  return loadHome(await dbFor(null), filterAt(request.url));
}

export default function HomeRoute() {
  return <Home {...useLoaderData<typeof loader>()} />;
}

export function ErrorBoundary() {
  return <ErrorPage failure="Failed to load content" />;
}
