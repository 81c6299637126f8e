import type { ReactNode } from "react";
import { buttonClass } from "#app/ui/button.tsx";
import { Card } from "#app/ui/card.tsx";
import { SideToggle } from "#app/ui/side-button.tsx";

/** Goes inside the edit form. */
export function SubmissionCard({ isSubmitted }: { isSubmitted: boolean | null }): ReactNode {
  if (isSubmitted === null) return null;
  const description = isSubmitted
    ? "Submitted. The moderators can watch this video until they decide, or until you withdraw it."
    : "Let the moderators watch this video, to decide whether you may publish. They cannot watch your other Private videos.";

  return (
    <Card title="Approval" description={description}>
      <SideToggle
        fields={{ intent: "submit" }}
        isOn={isSubmitted}
        button={(isOn) => ({
          className: buttonClass(isOn ? "secondary" : "primary"),
          children: isOn ? "Withdraw Video" : "Submit for Approval",
        })}
      />
    </Card>
  );
}
