import { Link, useLocation } from "@remix-run/react";
import { Bell, Menu, Upload, X } from "lucide-react";
import type { ReactElement } from "react";
import type { Person } from "#app/features/auth/person.server.ts";
import { withReturn } from "#app/features/auth/return-to.ts";
import { Avatar } from "#app/ui/avatar.tsx";
import { buttonClass, iconButtonClass } from "#app/ui/button.tsx";
import { Count } from "#app/ui/count.tsx";
import { useUnread } from "./connected.tsx";
import { HeaderSearch } from "./header-search.tsx";
import { Logo } from "./logo.tsx";
import { useSite } from "./site.ts";

// Spread in, because React 18 knows these attributes only in lower case, and its types not at all.
const MENU = { id: "visitor-menu", popover: "auto" } as const;
const TOGGLES_MENU = { popovertarget: MENU.id };

const AUTH_PAGES = /^\/(login|signup|auth)\b/;

function VisitorLinks(): ReactElement {
  const { isSignUpClosed } = useSite();
  const { pathname, search } = useLocation();
  const here = pathname === "/" ? null : pathname + search;
  const destination = AUTH_PAGES.test(pathname)
    ? new URLSearchParams(search).get("redirectTo")
    : here;
  return (
    <>
      <Link to={withReturn("/login", destination)} className={buttonClass("secondary")}>
        Login
      </Link>
      {!isSignUpClosed && (
        <Link to={withReturn("/signup", destination)} className={buttonClass()}>
          Sign Up
        </Link>
      )}
    </>
  );
}

function VisitorMenu(): ReactElement {
  const { key } = useLocation();
  return (
    <>
      <nav aria-label="Account" className="hidden gap-2 md:flex">
        <VisitorLinks />
      </nav>
      <button
        aria-label="Open menu"
        className={`${iconButtonClass} -mr-2 md:hidden`}
        {...TOGGLES_MENU}
      >
        <Menu />
      </button>
      {/* A new key closes it when a link is followed. */}
      <nav
        key={key}
        aria-label="Menu"
        className="ml-auto h-dvh w-72 flex-col gap-3 border-l bg-page p-4 text-ink backdrop:bg-black/60 open:flex motion-safe:transition-transform starting:translate-x-full"
        {...MENU}
      >
        <button
          aria-label="Close menu"
          className={`${iconButtonClass} -mt-1.5 -mr-2 self-end`}
          {...TOGGLES_MENU}
        >
          <X />
        </button>
        <VisitorLinks />
      </nav>
    </>
  );
}

function ViewerLinks({ viewer }: { viewer: Person }): ReactElement {
  const { notifications } = useUnread();
  return (
    <nav aria-label="Account" className="flex items-center gap-1 md:gap-2">
      <Link to="/notifications" className={`${iconButtonClass} relative`}>
        <Bell />
        <span className="sr-only">Notifications</span>
        <Count of={notifications} className="absolute top-1 left-1/2" />
      </Link>
      <Link to="/dashboard/upload" className={buttonClass("secondary", "ml-1 md:mr-1")}>
        <Upload /> Upload
      </Link>
      <Link to="/dashboard" aria-label="Dashboard" className="hidden rounded-full md:block">
        <Avatar person={viewer} size="medium" />
      </Link>
    </nav>
  );
}

export function Header(): ReactElement {
  const { viewer } = useSite();
  return (
    <header className="sticky top-0 z-30 border-b bg-page short:static">
      <div className="page-width flex h-16 items-center justify-between">
        <Logo />
        <HeaderSearch />
        {viewer ? <ViewerLinks viewer={viewer} /> : <VisitorMenu />}
      </div>
    </header>
  );
}
