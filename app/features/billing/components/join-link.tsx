import { Link } from "@remix-run/react";
import type { ReactNode } from "react";
import type { Creator } from "#app/features/profiles/creators.server.ts";
import { joinPath } from "#app/features/profiles/paths.ts";
import { buttonClass } from "#app/ui/button.tsx";

/** The step after Subscribe, for a creator who has tiers. */
export function JoinLink({ creator, videoId }: { creator: Creator; videoId?: string }): ReactNode {
  if (!creator.hasTiers || !creator.isFollowed || creator.isJoined) return null;
  return (
    <Link to={joinPath(creator, videoId)} className={buttonClass()}>
      Join
    </Link>
  );
}
