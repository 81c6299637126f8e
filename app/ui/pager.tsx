import { Link, useLocation } from "@remix-run/react";
import { ArrowLeft, ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import { buttonClass } from "./button.tsx";

interface Props {
  next: string | null;
  /** What is paged, such as "videos". */
  of: string;
  /** The id of the list, where it is not the top of the page. */
  anchor?: string;
  /** For a list that is not in order of time. */
  isRanked?: boolean;
  /** The query of the list's address, where the router does not know it. */
  search?: string;
}

export function Pager({ next, of, anchor, isRanked, ...given }: Props): ReactNode {
  const { pathname, ...location } = useLocation();
  const search = given.search ?? location.search;
  const isFirst = !new URLSearchParams(search).has("cursor");
  if (isFirst && !next) return null;

  function linkTo(cursor: string | null) {
    const query = new URLSearchParams(search);
    if (cursor) query.set("cursor", cursor);
    else query.delete("cursor");
    return { pathname, search: query.toString(), hash: anchor };
  }

  return (
    <nav aria-label={`Pages of ${of}`} className="mt-8 flex flex-wrap justify-center gap-3">
      {!isFirst && (
        <Link to={linkTo(null)} className={buttonClass("quiet")}>
          <ArrowLeft /> {isRanked ? "First page" : "Newest"}
        </Link>
      )}
      {next && (
        <Link to={linkTo(next)} rel="next" className={buttonClass("secondary")}>
          {isRanked ? "More" : "Older"} {of} <ArrowRight />
        </Link>
      )}
    </nav>
  );
}
