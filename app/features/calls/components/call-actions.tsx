// What can be done with a call. The page shows a refusal, since the form may be gone by then.
import { getFormProps } from "@conform-to/react";
import { Form, Link } from "@remix-run/react";
import type { ReactElement } from "react";
import { callPath, type Call } from "#app/features/calls/call.ts";
import { isKept, leftOf } from "#app/features/calls/money.ts";
import { linkSchema } from "#app/features/calls/schema.ts";
import { Button, buttonClass } from "#app/ui/button.tsx";
import { Card } from "#app/ui/card.tsx";
import { TextField } from "#app/ui/fields.tsx";
import { PageButton } from "#app/ui/page-button.tsx";
import { useZodForm } from "#app/ui/use-zod-form.ts";

export function LinkCard({ link }: { link: string }): ReactElement {
  const { form, fields, isPending } = useZodForm(linkSchema, {
    intent: "link",
    defaultValue: { link },
  });
  return (
    <Card title="Link for this call" description="It replaces your usual one, and the fan is told.">
      <Form method="post" replace className="grid grid-cols-1 gap-4" {...getFormProps(form)}>
        <input type="hidden" name="intent" value="link" />
        <TextField field={fields.link} label="Meeting link" inputMode="url" required />
        <Button look="secondary" busy={isPending && "Saving..."} className="justify-self-start">
          Replace Link
        </Button>
      </Form>
    </Card>
  );
}

function termsOf({ isHost, isFlexible, payment }: Call): string {
  if (!payment) return "You are both told, and calendars follow.";
  if (isHost) return "If you cancel, the fan is refunded in full.";
  return isFlexible
    ? "If you cancel now, you are refunded in full."
    : "It is under 24 hours away, so it cannot be moved, and cancelling gives no refund.";
}

function whatComesBack({ isHost, isFlexible, payment }: Call): string {
  if (!payment || !isKept(payment)) return "";
  if (isHost) return `The fan gets ${leftOf(payment)} back.`;
  return isFlexible
    ? `You get ${leftOf(payment)} back.`
    : `You get none of your ${leftOf(payment)} back.`;
}

export function ChangeCard({ call, hasBegun }: { call: Call; hasBegun: boolean }): ReactElement {
  const isFlexible = call.isHost || call.isFlexible;
  return (
    <Card title="Change of plan" description={termsOf(call)}>
      <div className="flex flex-wrap items-start gap-3">
        {isFlexible && !hasBegun && (
          <Link to={`${callPath(call.id)}/move`} className={buttonClass("secondary")}>
            Move Call
          </Link>
        )}
        <details className="open:w-full">
          <summary className={buttonClass("secondary", "[&::-webkit-details-marker]:hidden")}>
            Cancel Call…
          </summary>
          <div className="mt-4 flex flex-wrap items-center gap-3 text-sm">
            <p className="w-full">{whatComesBack(call)} This cannot be undone.</p>
            <PageButton
              look="danger"
              fields={{ intent: "cancel", ...(isFlexible && { expectsRefund: "on" }) }}
            >
              Yes, Cancel It
            </PageButton>
          </div>
        </details>
      </div>
    </Card>
  );
}
