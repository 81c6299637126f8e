import type { ActionFunctionArgs, LoaderFunctionArgs } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import { CalendarPlus, Video } from "lucide-react";
import { requireViewer } from "#app/features/auth/viewer.server.ts";
import { NO_CALL, NO_SHOW_DAYS, callPath, titleOf } from "#app/features/calls/call.ts";
import { cancelCall, replaceLink } from "#app/features/calls/change-call.server.ts";
import { ChangeCard, LinkCard } from "#app/features/calls/components/call-actions.tsx";
import { CallBadges, When } from "#app/features/calls/components/call-list.tsx";
import { ClaimCard, NoShowCard } from "#app/features/calls/components/no-show.tsx";
import { zoneAt } from "#app/features/calls/diary.server.ts";
import { acceptNoShow, contestNoShow, reportNoShow } from "#app/features/calls/no-shows.server.ts";
import { findCall } from "#app/features/calls/queries.server.ts";
import {
  cancelSchema,
  contestSchema,
  linkSchema,
  noShowSchema,
} from "#app/features/calls/schema.ts";
import { lastMoveOf } from "#app/features/calls/when.ts";
import { PersonLink } from "#app/features/profiles/components/person-link.tsx";
import { noFields } from "#app/lib/fields.ts";
import { keepFormOnFailure } from "#app/platform/form-failures.ts";
import { byIntent, readForm, submitForm } from "#app/platform/forms.server.ts";
import { orNotFound } from "#app/platform/responses.server.ts";
import { redirectWithToast } from "#app/platform/toast.server.ts";
import { LoadFailure } from "#app/shell/dashboard-failure.tsx";
import { titled } from "#app/shell/site.ts";
import { buttonClass } from "#app/ui/button.tsx";
import { Card } from "#app/ui/card.tsx";
import { Toast } from "#app/ui/toast.tsx";
import { usePageRefusal } from "#app/ui/use-small-form.ts";

export { unlessFormFailed as shouldRevalidate } from "#app/platform/form-failures.ts";

export const meta = titled("Call");

export async function loader(args: LoaderFunctionArgs) {
  const { db } = await requireViewer(args);
  const found = orNotFound(await findCall(db, args.params.id), NO_CALL);
  const call = { ...found, timeZone: zoneAt(args.request.url, found.timeZone) };
  const hasPassed = (time: string) => Date.parse(time) <= Date.now();
  const isRecent = Date.now() - Date.parse(call.startsAt) < NO_SHOW_DAYS * 86_400_000;
  return { call, hasBegun: hasPassed(call.startsAt), isOver: hasPassed(call.endsAt), isRecent };
}

export async function action(args: ActionFunctionArgs) {
  const { db } = await requireViewer(args);
  const { id } = orNotFound(await findCall(db, args.params.id), NO_CALL);
  const form = await readForm(args.request);
  const backWith = (toast: string) => () => redirectWithToast(callPath(id), toast);

  return byIntent(form.get("intent"), {
    cancel: () =>
      submitForm(form, cancelSchema, {
        perform: ({ expectsRefund }) => cancelCall(db, id, expectsRefund),
        respond: backWith("Call cancelled"),
      }),
    "no-show": () =>
      submitForm(form, noShowSchema, {
        perform: ({ statement }) => reportNoShow(db, id, statement),
        respond: backWith("Your report is saved"),
      }),
    accept: () =>
      submitForm(form, noFields, {
        perform: () => acceptNoShow(db, id),
        respond: backWith("The money goes back to the fan"),
      }),
    contest: () =>
      submitForm(form, contestSchema, {
        perform: ({ statement }) => contestNoShow(db, id, statement),
        respond: backWith("The moderators will decide"),
      }),
    link: () =>
      submitForm(form, linkSchema, {
        perform: ({ link }) => replaceLink(db, id, link),
        respond: backWith("Link replaced"),
      }),
  });
}

export const clientAction = keepFormOnFailure("Failed to change the call");

export default function CallPage() {
  const { call, hasBegun, isOver, isRecent } = useLoaderData<typeof loader>();
  const { error, errorField } = usePageRefusal();
  const { other, note, link, isHost, isCancelled, isNoShow, claim, payment } = call;
  const isAhead = !isCancelled && !isOver;
  const lastMove = lastMoveOf(call);
  const canReport = !isCancelled && !isHost && hasBegun && isRecent && !isNoShow;

  return (
    <div key={call.id} className="grid max-w-3xl grid-cols-1 gap-5">
      <Card heading="h1" title={titleOf(call)} description={<When call={call} />}>
        <div className="grid grid-cols-1 gap-4">
          <CallBadges call={call} />
          {other && <PersonLink person={other} />}
          {lastMove && (
            <p className="text-sm text-muted" suppressHydrationWarning>
              {lastMove}
            </p>
          )}
          {note && <p className="rounded-xl border bg-page p-4 text-sm typed">{note}</p>}
          {isAhead && link && (
            <>
              <p className="text-sm wrap-anywhere text-muted">{link}</p>
              <div className="flex flex-wrap gap-3">
                <a href={link} target="_blank" rel="noreferrer" className={buttonClass()}>
                  <Video /> Join Call
                </a>
                <a href={`${callPath(call.id)}/call.ics`} className={buttonClass("secondary")}>
                  <CalendarPlus /> Add to Calendar
                </a>
              </div>
            </>
          )}
        </div>
      </Card>
      {claim && payment && <ClaimCard call={call} claim={claim} payment={payment} />}
      {isAhead && isHost && link && <LinkCard link={link} />}
      {isAhead && (isHost || !hasBegun) && <ChangeCard call={call} hasBegun={hasBegun} />}
      {canReport && <NoShowCard call={call} />}
      {error && !errorField && <Toast isError message={error} />}
    </div>
  );
}

export function ErrorBoundary() {
  return <LoadFailure fallback="Failed to load the call" />;
}
