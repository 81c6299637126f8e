import { Link, useLocation } from "@remix-run/react";
import type { ReactElement, ReactNode } from "react";
import { blockPath } from "#app/features/profiles/paths.ts";

interface Props {
  person: { username: string };
  className: string;
  children: ReactNode;
}

/** Leads to the page that asks before it blocks, and from there back to this one. */
export function BlockLink({ person, className, children }: Props): ReactElement {
  const { pathname, search } = useLocation();
  return (
    <Link to={blockPath(person, pathname + search)} rel="nofollow" className={className}>
      {children}
    </Link>
  );
}
