import { Link, useLocation } from "@remix-run/react";
import type { ReactElement } from "react";
import type { Call } from "#app/features/calls/call.ts";
import { momentIn } from "#app/features/calls/when.ts";
import { Alert } from "#app/ui/alert.tsx";
import { buttonClass } from "#app/ui/button.tsx";
import { Card } from "#app/ui/card.tsx";
import { PageButton } from "#app/ui/page-button.tsx";
import { refusalProps } from "#app/ui/refusal.ts";
import { When } from "./call-list.tsx";

interface Props {
  call: Call;
  start: string;
  /** What the fan would give up. */
  loss: string;
}

/** Asked before a move that ends the fan's right to a refund. */
export function MoveQuestion({ call, start, loss }: Props): ReactElement {
  const { search } = useLocation();
  return (
    <div className="max-w-3xl">
      <Card
        heading="h1"
        title={`Move it to ${momentIn(call.timeZone, start)}?`}
        description={
          <>
            It is now on <When call={call} />.
          </>
        }
      >
        <Alert {...refusalProps}>{loss}</Alert>
        <div className="mt-5 flex flex-wrap gap-3">
          <PageButton look="danger" fields={{ intent: "move", start, givesUpRefund: "on" }}>
            Move and Give Up the Refund
          </PageButton>
          <Link to={{ search }} replace className={buttonClass("secondary")}>
            Choose Another Time
          </Link>
        </div>
      </Card>
    </div>
  );
}
