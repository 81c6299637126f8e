import type { ActionFunctionArgs, LoaderFunctionArgs } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import { Flag } from "lucide-react";
import { ReportItem } from "#app/features/moderation/components/report-item.tsx";
import { requireModerator } from "#app/features/moderation/moderator.server.ts";
import {
  dismissReport,
  listReports,
  takeDown,
  upholdReport,
} from "#app/features/moderation/reports.server.ts";
import { reportIdSchema, takeDownSchema, upholdSchema } from "#app/features/moderation/schema.ts";
import { keepFormOnFailure } from "#app/platform/form-failures.ts";
import { byIntent, readForm, submitForm } from "#app/platform/forms.server.ts";
import { redirectWithToast } from "#app/platform/toast.server.ts";
import { titled } from "#app/shell/site.ts";
import { Card } from "#app/ui/card.tsx";
import { Chips } from "#app/ui/chips.tsx";
import { EmptyState } from "#app/ui/empty-state.tsx";
import { Pager } from "#app/ui/pager.tsx";
import { Rows } from "#app/ui/rows.tsx";

export { unlessFormRejected as shouldRevalidate } from "#app/platform/form-failures.ts";

export const meta = titled("Reports");

export async function loader(args: LoaderFunctionArgs) {
  const { db, page } = await requireModerator(args);
  const isOpen = new URL(args.request.url).searchParams.get("show") !== "closed";
  return { isOpen, ...(await listReports(db, isOpen, page)) };
}

export async function action(args: ActionFunctionArgs) {
  const { db } = await requireModerator(args);
  const form = await readForm(args.request);
  const backWith = (toast: string) => () => redirectWithToast("/moderation", toast);

  return byIntent(form.get("intent") ?? "take-down", {
    dismiss: () =>
      submitForm(form, reportIdSchema, {
        once: args.request,
        perform: ({ reportId }) => dismissReport(db, reportId),
        respond: backWith("Report dismissed"),
      }),
    uphold: () =>
      submitForm(form, upholdSchema, {
        once: args.request,
        perform: (verdict) => upholdReport(db, verdict),
        respond: backWith("Report upheld"),
      }),
    "take-down": () =>
      submitForm(form, takeDownSchema, {
        once: args.request,
        perform: ({ reportId, reason }) => takeDown(db, reportId, reason),
        respond: backWith("Taken down"),
      }),
  });
}

export const clientAction = keepFormOnFailure("Failed to close the report");

export default function Reports() {
  const { isOpen, items, next } = useLoaderData<typeof loader>();
  const chips = [
    { to: "/moderation", label: "Open", isCurrent: isOpen },
    { to: "?show=closed", label: "Closed", isCurrent: !isOpen },
  ];
  const empty = <EmptyState icon={Flag} title={`No ${isOpen ? "open" : "closed"} reports`} />;

  return (
    <Card title="Reports" action={<Chips label="Reports" chips={chips} />}>
      <Rows items={items} empty={empty}>
        {(report) => <ReportItem report={report} />}
      </Rows>
      <Pager next={next} of="reports" />
    </Card>
  );
}
