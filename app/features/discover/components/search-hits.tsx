import { Link } from "@remix-run/react";
import { SearchX } from "lucide-react";
import type { ReactElement } from "react";
import type { Person } from "#app/features/auth/person.server.ts";
import type { Found } from "#app/features/discover/search.server.ts";
import { PersonSummary, personRowClass } from "#app/features/profiles/components/people-search.tsx";
import { profilePath } from "#app/features/profiles/paths.ts";
import { VideoGrid } from "#app/features/videos/components/video-grid.tsx";
import { EmptyState } from "#app/ui/empty-state.tsx";
import { Pager } from "#app/ui/pager.tsx";
import { Section } from "#app/ui/section.tsx";
import { Topics } from "./topics.tsx";

/** `search_everything` gives one more, if there is one. */
const PEOPLE_AMONG_ALL = 3;

export function PeopleHits({ people }: { people: Person[] }): ReactElement {
  if (people.length === 0) return <EmptyState icon={SearchX} title="No users found" />;
  return (
    <ul className="-mx-2.5 grid grid-cols-1 sm:grid-cols-2 lg:grid-cols-3">
      {people.map((person) => (
        <li key={person.id}>
          <Link to={profilePath(person)} className={personRowClass}>
            <PersonSummary person={person} />
          </Link>
        </li>
      ))}
    </ul>
  );
}

export function AllHits({ found, allPeople }: { found: Found; allPeople: string }): ReactElement {
  const { videos, topics, people } = found;
  if (videos.items.length + topics.length + people.length === 0) {
    return (
      <EmptyState
        icon={SearchX}
        title="Nothing found"
        text="Check the spelling, or try fewer words."
      />
    );
  }
  return (
    <>
      {topics.length > 0 && (
        <Section title="Topics">
          <Topics topics={topics} />
        </Section>
      )}
      {people.length > 0 && (
        <Section title="People" more={people.length > PEOPLE_AMONG_ALL ? allPeople : undefined}>
          <PeopleHits people={people.slice(0, PEOPLE_AMONG_ALL)} />
        </Section>
      )}
      <Section title="Videos" empty={videos.items.length === 0 && "No videos found."}>
        <VideoGrid videos={videos.items} />
        <Pager next={videos.next} of="videos" isRanked />
      </Section>
    </>
  );
}
