import { Links, Meta, Scripts, ScrollRestoration } from "@remix-run/react";
import { useContext, type ReactElement, type ReactNode } from "react";
import { useFraming } from "./frame.tsx";
import { HeldScripts } from "./held-scripts.tsx";
import { Nonce } from "./nonce.ts";
import { useSite } from "./site.ts";
import { THEME_COLOURS } from "./theme.ts";

export function Document({ children }: { children: ReactNode }): ReactElement {
  const { theme } = useSite();
  const { isBare, playsFirst } = useFraming();
  const nonce = useContext(Nonce);
  return (
    <html
      lang="en"
      data-theme={theme}
      data-awaits-frame={(import.meta.env.SSR && playsFirst) || undefined}
    >
      <head>
        <meta charSet="utf-8" />
        <meta
          name="viewport"
          content="width=device-width, initial-scale=1, viewport-fit=cover, interactive-widget=resizes-content"
        />
        <meta name="theme-color" content={THEME_COLOURS[theme]} />
        {/* For the `noscript:` variant. */}
        <noscript>
          <meta name="scripting" content="none" />
        </noscript>
        <Meta />
        <Links />
      </head>
      <body>
        {children}
        {/* It needs session storage, which a frame on another site may be denied. */}
        {!isBare && <ScrollRestoration nonce={nonce} />}
        {playsFirst ? <HeldScripts nonce={nonce} /> : <Scripts nonce={nonce} />}
      </body>
    </html>
  );
}
