import { UsersRound } from "lucide-react";
import type { ReactElement } from "react";
import type { Person } from "#app/features/auth/person.server.ts";
import { CreatorLink } from "#app/features/profiles/components/creator-link.tsx";
import type { Creator } from "#app/features/profiles/creators.server.ts";
import type { Page } from "#app/lib/paging.ts";
import { EmptyState } from "#app/ui/empty-state.tsx";
import { Pager } from "#app/ui/pager.tsx";
import { FollowButton } from "./follow-button.tsx";

export function CreatorList({
  creators,
  viewer,
}: {
  creators: Creator[];
  viewer: Person | null;
}): ReactElement {
  return (
    <ul className="grid grid-cols-1 gap-3 md:grid-cols-2 md:gap-4">
      {creators.map((creator) => (
        <li key={creator.id} className="rounded-2xl border bg-surface p-4">
          <div className="flex items-center justify-between gap-3">
            <CreatorLink creator={creator} />
            <FollowButton creator={creator} viewer={viewer} />
          </div>
          {creator.description && (
            <p className="mt-3 line-clamp-2 text-sm typed text-muted">{creator.description}</p>
          )}
        </li>
      ))}
    </ul>
  );
}

export function PopularCreators({
  creators,
  viewer,
}: {
  creators: Page<Creator>;
  viewer: Person | null;
}): ReactElement {
  return (
    <div>
      {creators.items.length === 0 && (
        <EmptyState icon={UsersRound} title="Nobody has published yet" />
      )}
      <CreatorList creators={creators.items} viewer={viewer} />
      <Pager next={creators.next} of="creators" isRanked />
    </div>
  );
}
