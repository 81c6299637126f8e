import font from "@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?url";
import { json, type LinksFunction, type LoaderFunctionArgs } from "@remix-run/node";
import { Outlet, useRouteLoaderData } from "@remix-run/react";
import { sessionOf } from "#app/features/auth/viewer.server.ts";
import { cookiesOf } from "#app/platform/cookies.server.ts";
import { settings } from "#app/platform/settings.server.ts";
import { takeToast } from "#app/platform/toast.server.ts";
import { ErrorPage } from "#app/shell/error-page.tsx";
import { Frame, useFraming } from "#app/shell/frame.tsx";
import { NOTHING_UNREAD, titled, type Site } from "#app/shell/site.ts";
import styles from "#app/shell/styles.css?url";
import { themeIn } from "#app/shell/theme.ts";

export { unlessFormRejected as shouldRevalidate } from "#app/platform/form-failures.ts";
export { Document as Layout } from "#app/shell/document.tsx";

// Or zod tries `eval`, and the browser reports a breach of the Content-Security-Policy. It is set
// here, and not by `z.config`, because zod loads only on the pages that need it.
if (!import.meta.env.SSR) Object.assign(globalThis, { __zod_globalConfig: { jitless: true } });

export const links: LinksFunction = () => [
  { rel: "stylesheet", href: styles },
  { rel: "preload", as: "font", href: font, crossOrigin: "anonymous" },
  { rel: "icon", href: "/favicon.svg", type: "image/svg+xml" },
  { rel: "apple-touch-icon", href: "/icon-192.png" },
  { rel: "manifest", href: "/manifest.webmanifest" },
];

export const meta = titled("Error");

export async function loader(args: LoaderFunctionArgs) {
  const { toast, headers } = await takeToast(args.request);
  const session = await sessionOf(args);
  const site: Site = {
    appName: settings().APP_NAME,
    siteUrl: settings().SITE_URL,
    currency: settings().STRIPE_SECRET_KEY ? settings().STRIPE_CURRENCY : null,
    isSignUpClosed: settings().SIGN_UP === "closed",
    theme: themeIn(cookiesOf(args.request)) ?? "dark",
    viewer: session?.account ?? null,
    unread: session?.unread ?? NOTHING_UNREAD,
    toast,
  };
  return json(site, { headers });
}

export default function App() {
  const framing = useFraming();
  if (framing.isBare) return <Outlet />;
  return (
    <Frame {...framing}>
      <Outlet />
    </Frame>
  );
}

export function ErrorBoundary() {
  // Without the site's data, the header would offer a login to someone who is logged in.
  const header = useRouteLoaderData("root") ? undefined : null;
  return (
    <Frame header={header}>
      <ErrorPage />
    </Frame>
  );
}
