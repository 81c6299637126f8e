import type { LoaderFunctionArgs } from "@remix-run/node";
import { Link, useLoaderData, useSearchParams } from "@remix-run/react";
import { CalendarClock } from "lucide-react";
import { requireViewer } from "#app/features/auth/viewer.server.ts";
import { AVAILABILITY_PATH } from "#app/features/calls/call.ts";
import { CallList } from "#app/features/calls/components/call-list.tsx";
import { listCalls } from "#app/features/calls/queries.server.ts";
import { pageAt } from "#app/lib/paging.ts";
import { LoadFailure } from "#app/shell/dashboard-failure.tsx";
import { titled } from "#app/shell/site.ts";
import { buttonClass } from "#app/ui/button.tsx";
import { Pager } from "#app/ui/pager.tsx";
import { Section } from "#app/ui/section.tsx";

export const meta = titled("Calls");

export async function loader(args: LoaderFunctionArgs) {
  const { db } = await requireViewer(args);
  return listCalls(db, pageAt(args.request.url, 20));
}

export default function Calls() {
  const { ahead, earlier } = useLoaderData<typeof loader>();
  const isFirstPage = !useSearchParams()[0].has("cursor");

  return (
    <div className="grid max-w-3xl grid-cols-1 gap-7">
      <header className="flex items-center justify-between gap-4">
        <h1 className="text-xl font-semibold tracking-tight">Calls</h1>
        <Link to={AVAILABILITY_PATH} className={buttonClass("secondary")}>
          <CalendarClock /> Your Hours
        </Link>
      </header>
      {isFirstPage && (
        <Section title="Ahead">
          <CallList
            calls={ahead}
            empty="No calls are booked. Book one on a creator's page, or set your hours to take them."
          />
        </Section>
      )}
      {earlier.items.length > 0 && (
        <Section title="Past and cancelled">
          <CallList calls={earlier.items} empty="" />
        </Section>
      )}
      <Pager next={earlier.next} of="calls" />
    </div>
  );
}

export function ErrorBoundary() {
  return <LoadFailure fallback="Failed to load your calls" />;
}
