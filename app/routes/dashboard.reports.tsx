import type { LoaderFunctionArgs } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import { Flag } from "lucide-react";
import { requireViewer } from "#app/features/auth/viewer.server.ts";
import { ReportedWords, ReportTitle } from "#app/features/moderation/components/report-parts.tsx";
import { listOwnReports } from "#app/features/moderation/reporting.server.ts";
import { pageAt } from "#app/lib/paging.ts";
import { fetching } from "#app/shell/dashboard-failure.server.ts";
import { LoadFailure } from "#app/shell/dashboard-failure.tsx";
import { titled } from "#app/shell/site.ts";
import { Card } from "#app/ui/card.tsx";
import { EmptyState } from "#app/ui/empty-state.tsx";
import { Pager } from "#app/ui/pager.tsx";
import { Rows } from "#app/ui/rows.tsx";
import { Age } from "#app/ui/time.tsx";

export const meta = titled("My Reports");

export async function loader(args: LoaderFunctionArgs) {
  const { db } = await requireViewer(args);
  const page = pageAt(args.request.url, 30);
  return fetching("reports", () => listOwnReports(db, page));
}

export default function OwnReports() {
  const { items, next } = useLoaderData<typeof loader>();
  const empty = (
    <EmptyState
      icon={Flag}
      title="You have no reports"
      text="To report something, press the flag or Report beside it."
    />
  );
  return (
    <div className="max-w-3xl">
      <Card
        heading="h1"
        title="My Reports"
        description="You are notified when a moderator decides. A report stays here for 90 days after that."
      >
        <Rows items={items} empty={empty}>
          {(report) => (
            <article className="grid min-w-0 flex-1 grid-cols-1 gap-3">
              <h2 className="flex flex-wrap items-center gap-2 font-semibold">
                <ReportTitle report={report} />
              </h2>
              <ReportedWords report={report} />
              <p className="text-sm typed text-muted">
                You reported {report.username ? `@${report.username}` : "this"}{" "}
                <Age time={report.createdAt} />
                {report.note && `: ${report.note}`}
              </p>
            </article>
          )}
        </Rows>
        <Pager next={next} of="reports" />
      </Card>
    </div>
  );
}

export function ErrorBoundary() {
  return <LoadFailure fallback="Failed to fetch reports" />;
}
