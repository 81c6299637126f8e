import type { ReactElement } from "react";
import type { Invitation } from "#app/features/auth/invitations.server.ts";
import { PostButton } from "#app/ui/button-form.tsx";
import { Rows } from "#app/ui/rows.tsx";
import { LocalTime } from "#app/ui/time.tsx";

export function InvitationList({ invitations }: { invitations: Invitation[] }): ReactElement {
  return (
    <Rows items={invitations} empty="No invitation is waiting.">
      {({ id, note, madeBy, expiresAt }) => (
        <>
          <div id={`invitation-${id}`} className="min-w-0 flex-1">
            <p className="font-medium typed">{note || "No note"}</p>
            <p className="text-sm wrap-anywhere text-muted">
              By {madeBy ? `@${madeBy}` : "the operator"}. Expires <LocalTime time={expiresAt} />.
            </p>
          </div>
          <PostButton
            fields={{ intent: "revoke", id }}
            look="secondary"
            aria-describedby={`invitation-${id}`}
            busy="Revoking..."
          >
            Revoke
          </PostButton>
        </>
      )}
    </Rows>
  );
}
