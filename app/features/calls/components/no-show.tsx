// A missed call, as its two sides see it. The page shows a refusal, since the form may be gone by then.
import { getFormProps } from "@conform-to/react";
import { Form } from "@remix-run/react";
import type { ReactElement, ReactNode } from "react";
import type { Call, CallPayment, Claim } from "#app/features/calls/call.ts";
import { isKept, leftOf, refundNewsOf } from "#app/features/calls/money.ts";
import { contestSchema, noShowSchema } from "#app/features/calls/schema.ts";
import { momentIn } from "#app/features/calls/when.ts";
import { Button } from "#app/ui/button.tsx";
import { Card } from "#app/ui/card.tsx";
import { TextArea } from "#app/ui/fields.tsx";
import { PageButton } from "#app/ui/page-button.tsx";
import { useZodForm } from "#app/ui/use-zod-form.ts";
import { Statement } from "./statement.tsx";

interface FormProps {
  intent: "no-show" | "contest";
  hint: string;
  button: string;
}

function StatementForm({ intent, hint, button }: FormProps): ReactElement {
  const schema = intent === "contest" ? contestSchema : noShowSchema;
  const { form, fields, isPending } = useZodForm(schema, { intent });
  return (
    <Form method="post" replace className="grid grid-cols-1 gap-4" {...getFormProps(form)}>
      <input type="hidden" name="intent" value={intent} />
      <TextArea field={fields.statement} label="What happened" hint={hint} rows={3} />
      <Button look="secondary" busy={isPending && "Sending..."} className="justify-self-start">
        {button}
      </Button>
    </Form>
  );
}

const FAN_HINT = "The creator can read this, and so can the moderators if it is contested.";

export function NoShowCard({ call: { payment, other } }: { call: Call }): ReactNode {
  const money = payment && isKept(payment) && leftOf(payment);
  if (!money && !other) return null;

  const unless = other
    ? " unless they contest it within three days. Then a moderator decides"
    : ", since their account is deleted";
  return (
    <Card
      title="Did they not come?"
      description={
        money
          ? `Report it, and you get ${money} back${unless}.`
          : "This tells them and the moderators."
      }
    >
      <StatementForm
        intent="no-show"
        hint={money ? FAN_HINT : "Only the moderators read this."}
        button="Report a No-show"
      />
    </Card>
  );
}

const OUTCOMES: Record<NonNullable<Claim["outcome"]>, string> = {
  accepted: "The creator accepted the report.",
  uncontested: "The report was not contested.",
  upheld: "A moderator upheld the report.",
  undecided: "No moderator decided in time.",
  repaid: "The report is closed.",
  rejected: "A moderator did not uphold the report.",
};

interface ClaimProps {
  call: Call;
  claim: Claim;
  payment: CallPayment;
}

function standingOf({ call, claim, payment }: ClaimProps): string {
  if (claim.outcome) return `${OUTCOMES[claim.outcome]} ${refundNewsOf(payment)}`;

  const deadline = momentIn(call.timeZone, claim.dueAt);
  const refund = `${call.isHost ? "The fan gets" : "You get"} ${leftOf(payment)} back`;
  if (claim.isContested) {
    return `It is contested, so a moderator decides. ${refund} if they uphold the report, or if none has decided by ${deadline}.`;
  }
  return `${refund} unless ${call.isHost ? "you contest" : "the creator contests"} it by ${deadline}.`;
}

export function ClaimCard(props: ClaimProps): ReactElement {
  const { isHost } = props.call;
  const { outcome, isContested, fanStatement, creatorStatement, reason } = props.claim;
  return (
    <Card
      title="Reported as a no-show"
      description={<span suppressHydrationWarning>{standingOf(props)}</span>}
    >
      <div className="grid grid-cols-1 gap-4">
        {fanStatement && (
          <Statement by={isHost ? "The fan says" : "You said"}>{fanStatement}</Statement>
        )}
        {creatorStatement && (
          <Statement by={isHost ? "You said" : "The creator says"}>{creatorStatement}</Statement>
        )}
        {reason && <Statement by="The moderator's reason">{reason}</Statement>}
        {!outcome && !isHost && !fanStatement && (
          <StatementForm intent="no-show" hint={FAN_HINT} button="Add Your Side" />
        )}
        {!outcome && isHost && (
          <PageButton fields={{ intent: "accept" }} className="justify-self-start">
            Accept and Refund {leftOf(props.payment)}
          </PageButton>
        )}
        {!outcome && isHost && !isContested && (
          <StatementForm
            intent="contest"
            hint="If you were there, say so. The fan and the moderators can read this."
            button="Contest It"
          />
        )}
      </div>
    </Card>
  );
}
