import { Link } from "@remix-run/react";
import { useId, type ReactElement } from "react";
import type { Person } from "#app/features/auth/person.server.ts";
import { leftOf, paidOf, refundBadgeOf } from "#app/features/calls/money.ts";
import type { ContestedCall } from "#app/features/calls/no-shows.server.ts";
import { momentIn } from "#app/features/calls/when.ts";
import { Badge } from "#app/ui/badge.tsx";
import { HiddenFields } from "#app/ui/button-form.tsx";
import { Button } from "#app/ui/button.tsx";
import { ClientId } from "#app/ui/client-id.tsx";
import { labelClass } from "#app/ui/fields.tsx";
import { Toast } from "#app/ui/toast.tsx";
import { useSmallForm } from "#app/ui/use-small-form.ts";
import { When } from "./call-list.tsx";
import { Statement } from "./statement.tsx";

function Side({ side, person }: { side: string; person: Person | null }): ReactElement {
  if (!person) return <>{side}, whose account is deleted</>;
  return (
    <>
      {side}, {person.fullName}{" "}
      <Link to={`/moderation/people/${person.username}`} className="link">
        @{person.username}
      </Link>
    </>
  );
}

function DecisionForm({ id, payment }: ContestedCall): ReactElement {
  const names = { intent: "decide", callId: id };
  const { fetcher, error, refused, successes } = useSmallForm(names);
  const reasonId = useId();

  return (
    <fetcher.Form method="post" preventScrollReset className="grid grid-cols-1 gap-3">
      <HiddenFields values={names} />
      <fieldset className="min-w-0 text-sm">
        <legend className={labelClass}>Decision</legend>
        {Object.entries({
          refund: `The creator missed it: refund ${leftOf(payment)}`,
          reject: "The creator came: no refund",
        }).map(([verdict, label]) => (
          <label key={verdict} className="flex min-h-11 items-center gap-3">
            <input
              type="radio"
              name="verdict"
              value={verdict}
              defaultChecked={refused?.verdict === verdict}
              required
              className="size-5 shrink-0 accent-accent"
            />
            {label}
          </label>
        ))}
      </fieldset>
      <div>
        <label htmlFor={reasonId} className={labelClass}>
          Reason, which both sides read
        </label>
        <input
          id={reasonId}
          name="reason"
          required
          defaultValue={typeof refused?.reason === "string" ? refused.reason : undefined}
          className="input"
        />
      </div>
      <Button busy={fetcher.formData && "Deciding..."} className="justify-self-start">
        Decide
      </Button>
      {error && <Toast isError message={error} />}
      <ClientId key={successes} />
    </fetcher.Form>
  );
}

/** Both sides of a contested no-show, for a moderator. */
export function ContestedCallItem({ call }: { call: ContestedCall }): ReactElement {
  const refund = refundBadgeOf(call.payment);
  return (
    <article className="grid min-w-0 flex-1 grid-cols-1 gap-4">
      <h3 className="flex flex-wrap items-center gap-2 font-semibold">
        <When call={{ ...call, timeZone: "UTC" }} />
        <Badge>{paidOf(call.payment)}</Badge>
        {refund && <Badge>{refund}</Badge>}
      </h3>
      <Statement by={<Side side="The fan" person={call.fan} />}>{call.fanStatement}</Statement>
      <Statement by={<Side side="The creator" person={call.creator} />}>
        {call.creatorStatement}
      </Statement>
      <p className="text-sm text-muted" suppressHydrationWarning>
        Reported on {momentIn("UTC", call.reportedAt)}. It is refunded if nobody has decided by{" "}
        {momentIn("UTC", call.dueAt)}.
      </p>
      <DecisionForm {...call} />
    </article>
  );
}
