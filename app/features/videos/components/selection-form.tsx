import { Form, Link } from "@remix-run/react";
import type { ReactElement } from "react";
import { LIBRARY_PATH } from "#app/features/videos/library.ts";
import type { Selection } from "#app/features/videos/own-videos.server.ts";
import { Button, buttonClass } from "#app/ui/button.tsx";
import { Toast } from "#app/ui/toast.tsx";
import { usePageRefusal } from "#app/ui/use-small-form.ts";
import { StakesWarning } from "./stakes-warning.tsx";

interface Props extends Selection {
  /** The label of the button that goes on, and while its post is on its way. */
  confirm: string;
  busy: string | false;
}

/** Lists the videos that its form is about, and sends their ids. */
export function SelectedVideos({ videos }: Pick<Selection, "videos">): ReactElement {
  return (
    <ul className="divide-y rounded-xl border bg-page text-sm font-medium">
      {videos.map(({ id, title }) => (
        <li key={id} className="truncate px-3.5 py-3">
          <input type="hidden" name="videos" value={id} />
          {title}
        </li>
      ))}
    </ul>
  );
}

/** Confirms a step that takes several videos from their viewers. */
export function SelectionForm({ videos, stakes, confirm, busy }: Props): ReactElement {
  const { error } = usePageRefusal();
  return (
    <Form method="post" replace>
      <SelectedVideos videos={videos} />
      <StakesWarning stakes={stakes} />
      <div className="mt-6 flex flex-wrap gap-3">
        <Button look="danger" busy={busy}>
          {confirm}
        </Button>
        <Link to={LIBRARY_PATH} className={buttonClass("secondary")}>
          Cancel
        </Link>
      </div>
      {error && <Toast isError message={error} />}
    </Form>
  );
}
