import type { ReactElement } from "react";
import { Card } from "#app/ui/card.tsx";
import { SideToggle } from "#app/ui/side-button.tsx";
import { CommentsSwitch } from "./comments-switch.tsx";

export function CommentsCard({ isOn }: { isOn: boolean }): ReactElement {
  return (
    <div id="comments">
      <Card title="Comments" action={<CommentsSwitch as={SideToggle} isOn={isOn} />}>
        <p className="text-sm text-muted">
          With comments off, nobody can comment, reply or edit. Earlier comments stay visible.
        </p>
      </Card>
    </div>
  );
}
