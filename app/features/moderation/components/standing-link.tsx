import type { ReactElement } from "react";
import { standingPath } from "#app/features/moderation/report.ts";
import type { PersonWithStanding } from "#app/features/moderation/standings.server.ts";
import { PersonLink } from "#app/features/profiles/components/person-link.tsx";
import { Badge } from "#app/ui/badge.tsx";

export function StandingLink({
  person,
  to = standingPath(person),
}: {
  person: PersonWithStanding;
  to?: string;
}): ReactElement {
  return (
    <PersonLink person={person} to={to}>
      {person.isModerator && <Badge>Moderator</Badge>}
      {person.isApproved && <Badge>Approved</Badge>}
      {person.isDeclined && <Badge>Declined</Badge>}
      {person.suspendedBecause && <Badge>Suspended</Badge>}
    </PersonLink>
  );
}
