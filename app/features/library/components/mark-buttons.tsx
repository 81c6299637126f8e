import { Link } from "@remix-run/react";
import { Bookmark, ThumbsUp } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import type { Person } from "#app/features/auth/person.server.ts";
import { withReturn } from "#app/features/auth/return-to.ts";
import type { Marks } from "#app/features/library/marks.server.ts";
import { watchPath, type VideoSummary } from "#app/features/videos/video.ts";
import { formatCompact } from "#app/lib/format.ts";
import { Toggle } from "#app/ui/button-form.tsx";
import { buttonClass } from "#app/ui/button.tsx";

const className = buttonClass("secondary", "aria-pressed:*:fill-current aria-pressed:*:text-link");

interface Props {
  video: Pick<VideoSummary, "id">;
  marks: Marks;
  viewer: Person | null;
}

/** Like and Save, side by side in their parent's row. */
export function MarkButtons({ video, marks, viewer }: Props): ReactElement {
  function likeLabel(isOn: boolean): ReactElement {
    const count = marks.likeCount - Number(marks.isLiked) + Number(isOn);
    return (
      <>
        <ThumbsUp /> Like
        {count > 0 && <span className="tabular-nums">{formatCompact(count)}</span>}
      </>
    );
  }

  const saveLabel = (): ReactElement => (
    <>
      <Bookmark /> Save
    </>
  );

  function draw(intent: string, isOn: boolean, label: (isOn: boolean) => ReactNode): ReactElement {
    return viewer ? (
      <Toggle
        fields={{ intent }}
        isOn={isOn}
        button={(shown) => ({ className, "aria-pressed": shown, children: label(shown) })}
      />
    ) : (
      <Link to={withReturn("/login", watchPath(video.id))} rel="nofollow" className={className}>
        {label(false)}
      </Link>
    );
  }

  return (
    <>
      {draw("like", marks.isLiked, likeLabel)}
      {draw("save", marks.isSaved, saveLabel)}
    </>
  );
}
