import type { ReactElement } from "react";
import type { Person } from "#app/features/auth/person.server.ts";
import { Toggle } from "#app/ui/button-form.tsx";
import { buttonClass } from "#app/ui/button.tsx";

export const WHAT_A_BLOCK_DOES =
  "A block stops messages, comments, subscriptions, calls, membership renewals and notifications between the two of you. They are not told. A call that you paid for is refunded if it is at least 24 hours away.";

export function BlockButton({
  person,
  isBlocked,
}: {
  person: Person;
  isBlocked: boolean;
}): ReactElement {
  return (
    <Toggle
      fields={{ intent: "block", personId: person.id }}
      isOn={isBlocked}
      button={(isOn) => ({
        className: buttonClass(isOn ? "secondary" : "danger"),
        children: (
          <>
            {isOn ? "Unblock" : "Block"}
            <span className="sr-only"> {person.fullName}</span>
          </>
        ),
      })}
    />
  );
}
