import type { LoaderFunctionArgs } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import { ScrollText } from "lucide-react";
import { listAuditLog } from "#app/features/moderation/audit-log.server.ts";
import { UsernameLink } from "#app/features/moderation/components/username-link.tsx";
import { requireModerator } from "#app/features/moderation/moderator.server.ts";
import { titled } from "#app/shell/site.ts";
import { Card } from "#app/ui/card.tsx";
import { EmptyState } from "#app/ui/empty-state.tsx";
import { Pager } from "#app/ui/pager.tsx";
import { Rows } from "#app/ui/rows.tsx";
import { LocalTime } from "#app/ui/time.tsx";

export const meta = titled("Audit Log");

export async function loader(args: LoaderFunctionArgs) {
  const { db, page } = await requireModerator(args);
  return listAuditLog(db, page);
}

export default function AuditLog() {
  const { items, next } = useLoaderData<typeof loader>();
  return (
    <Card
      title="Audit log"
      description="Every act of a moderator or of the operator, except verdicts about you."
    >
      <Rows items={items} empty={<EmptyState icon={ScrollText} title="Nothing yet" />}>
        {({ moderator, action, person, detail, createdAt }) => (
          <div className="grid min-w-0 grid-cols-1 gap-1 text-sm">
            <p className="first-letter:uppercase">
              <span className="font-semibold">{action}</span>{" "}
              {person && <UsernameLink username={person} />}
            </p>
            {detail && <p className="typed">{detail}</p>}
            <p className="text-muted">
              <LocalTime time={createdAt} />, by{" "}
              {moderator ? <UsernameLink username={moderator} /> : "the operator"}
            </p>
          </div>
        )}
      </Rows>
      <Pager next={next} of="entries" />
    </Card>
  );
}
