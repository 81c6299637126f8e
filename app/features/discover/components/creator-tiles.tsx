import { Link } from "@remix-run/react";
import type { ReactElement, ReactNode } from "react";
import type { Person } from "#app/features/auth/person.server.ts";
import type { ComingSoon } from "#app/features/discover/queries.server.ts";
import { DemoBadge } from "#app/features/profiles/components/demo-badge.tsx";
import { profilePath } from "#app/features/profiles/paths.ts";
import type { OnAir } from "#app/features/videos/on-air.server.ts";
import { PAID_LABELS, watchPath } from "#app/features/videos/video.ts";
import { formatCount } from "#app/lib/format.ts";
import { initialOf } from "#app/lib/text.ts";
import { Avatar } from "#app/ui/avatar.tsx";
import { LiveBadge } from "#app/ui/badge.tsx";
import { LocalTime } from "#app/ui/time.tsx";

interface TileProps {
  creator: Person;
  to: string;
  badge?: ReactNode;
  /** The caption. */
  children: ReactNode;
}

function Tile({ creator, to, badge, children }: TileProps): ReactElement {
  const [firstName, ...otherNames] = creator.fullName.split(/\s+/);
  return (
    <Link to={to} className="group block rounded-2xl">
      <span
        data-theme="dark"
        className="relative flex aspect-4/5 items-end overflow-hidden rounded-2xl bg-raised text-ink md:aspect-2/1"
      >
        {creator.avatarUrl ? (
          <img
            src={creator.avatarUrl}
            alt=""
            loading="lazy"
            className="absolute size-full object-cover duration-300 motion-safe:transition-transform motion-safe:group-hover:scale-104"
          />
        ) : (
          <span
            aria-hidden
            className="absolute top-3 right-4 text-5xl font-bold text-muted md:text-7xl"
          >
            {initialOf(creator.fullName)}
          </span>
        )}
        <span className="absolute top-2 left-2 flex flex-wrap gap-1">
          {badge}
          <DemoBadge person={creator} />
        </span>
        <span className="relative w-full bg-linear-to-t from-black/85 to-transparent p-2.5 pt-10 leading-tight font-bold md:p-4 md:pt-12 md:text-2xl">
          <span className="block truncate">{firstName}</span>{" "}
          <span className="block truncate">{otherNames.join(" ")}</span>
        </span>
      </span>
      <span className="mt-2 block min-h-8 text-xs text-muted md:min-h-0 md:text-sm">
        {children}
      </span>
    </Link>
  );
}

export function ComingSoonTiles({ items }: { items: ComingSoon[] }): ReactElement {
  return (
    <ul className="grid grid-cols-3 gap-3 md:gap-5">
      {items.map(({ id, creator, publishAt }) => (
        <li key={id}>
          <Tile creator={creator} to={profilePath(creator)}>
            <LocalTime time={publishAt} />
          </Tile>
        </li>
      ))}
    </ul>
  );
}

export function LiveTiles({ items }: { items: OnAir[] }): ReactElement {
  return (
    <ul className="grid grid-cols-3 gap-3 md:gap-5">
      {items.map(({ id, creator, title, audience, viewers }) => (
        <li key={id}>
          <Tile creator={creator} to={watchPath(id)} badge={<LiveBadge />}>
            <span dir="auto" className="block truncate font-medium text-ink">
              {title}
            </span>{" "}
            {formatCount(viewers, "viewer")}
            {audience !== "everyone" && ` · ${PAID_LABELS[audience]}`}
          </Tile>
        </li>
      ))}
    </ul>
  );
}

export function RoundAvatars({ people }: { people: Person[] }): ReactElement {
  return (
    <ul className="grid grid-cols-3 gap-x-1 gap-y-2 sm:grid-cols-6">
      {people.map((person) => (
        <li key={person.id}>
          <Link
            to={`/${person.username}`}
            className="flex flex-col items-center gap-1 rounded-2xl px-1 py-3 text-center text-sm hover:bg-surface"
          >
            <Avatar person={person} size="large" />
            <span className="mt-1.5 line-clamp-2 font-semibold typed">{person.fullName}</span>
            <DemoBadge person={person} />
          </Link>
        </li>
      ))}
    </ul>
  );
}
