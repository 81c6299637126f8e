import { Form } from "@remix-run/react";
import { Search, SearchX } from "lucide-react";
import { useEffect, useRef, type ReactElement, type ReactNode } from "react";
import type { Person } from "#app/features/auth/person.server.ts";
import type { LiveSearch } from "#app/features/profiles/use-live-search.ts";
import { Alert } from "#app/ui/alert.tsx";
import { Avatar } from "#app/ui/avatar.tsx";
import { EmptyState } from "#app/ui/empty-state.tsx";
import { Spinner } from "#app/ui/spinner.tsx";
import { DemoBadge } from "./demo-badge.tsx";

interface BoxProps {
  search: LiveSearch<unknown>;
  label?: string;
  placeholder?: string;
  autoFocus?: boolean;
}

/** A GET form, so that Enter searches with or without a script. */
export function SearchBox({
  search: { query, setQuery },
  label = "Search users",
  placeholder = "Search users...",
  autoFocus,
}: BoxProps): ReactElement {
  const input = useRef<HTMLInputElement>(null);
  // It may have been typed in before the script came.
  useEffect(() => setQuery(input.current?.value ?? ""), [setQuery]);

  return (
    <Form role="search" replace className="relative min-w-0 flex-1">
      <Search className="pointer-events-none absolute top-1/2 left-4 size-4 -translate-y-1/2 text-muted" />
      <input
        ref={input}
        type="search"
        name="query"
        value={query}
        onChange={(event) => setQuery(event.target.value)}
        aria-label={label}
        placeholder={placeholder}
        autoComplete="off"
        autoCapitalize="none"
        autoFocus={autoFocus}
        className="input rounded-full! bg-surface! pl-11!"
      />
    </Form>
  );
}

export const personRowClass =
  "flex w-full items-center gap-3 rounded-xl p-2.5 text-left hover:bg-surface";

export function PersonSummary({ person }: { person: Person }): ReactElement {
  return (
    <>
      <Avatar person={person} size="medium" />
      <span className="min-w-0">
        <span className="block truncate font-semibold">{person.fullName}</span>
        <span className="flex items-center gap-1.5 text-sm text-muted">
          <span className="truncate">@{person.username}</span>
          <DemoBadge person={person} />
        </span>
      </span>
    </>
  );
}

export function Searching(): ReactElement {
  return (
    <p role="status" className="flex items-center justify-center gap-2 py-16 text-sm text-muted">
      <Spinner /> Searching...
    </p>
  );
}

interface ResultsProps {
  found: LiveSearch<Person[]>["found"];
  /** Someone to leave out. */
  except?: string;
  children: (person: Person) => ReactNode;
}

export function SearchResults({ found, except, children: row }: ResultsProps): ReactElement {
  if (!found) return <Searching />;
  if (!found.ok) return <Alert title="Failed to search">{found.message}</Alert>;

  const people = found.value.filter(({ id }) => id !== except);
  if (people.length === 0) return <EmptyState icon={SearchX} title="No users found" />;
  return (
    <ul aria-label="People">
      {people.map((person) => (
        <li key={person.id}>{row(person)}</li>
      ))}
    </ul>
  );
}
