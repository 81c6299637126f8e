import type { LoaderFunctionArgs } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import { requireViewer } from "#app/features/auth/viewer.server.ts";
import { Following } from "#app/screens/following/following.tsx";
import { loadFollowing } from "#app/screens/following/query.server.ts";
import { ErrorPage } from "#app/shell/error-page.tsx";
import { titled } from "#app/shell/site.ts";

export const meta = titled("Following");

export async function loader(args: LoaderFunctionArgs) {
  const { db } = await requireViewer(args);
  return loadFollowing(db, args.request.url);
}

export default function FollowingRoute() {
  return <Following {...useLoaderData<typeof loader>()} />;
}

export function ErrorBoundary() {
  return <ErrorPage failure="Failed to load content" />;
}
