import { Link } from "@remix-run/react";
import type { ReactElement } from "react";
import { REASONS, type Kind } from "#app/features/moderation/report.ts";
import type { Report } from "#app/features/moderation/reports.server.ts";
import { commentPath, watchPath } from "#app/features/videos/video.ts";
import { Badge } from "#app/ui/badge.tsx";
import { ButtonForm } from "#app/ui/button-form.tsx";
import { Button, buttonClass } from "#app/ui/button.tsx";
import { Age } from "#app/ui/time.tsx";
import { Excerpt } from "./excerpt.tsx";
import { ReasonForm } from "./reason-form.tsx";
import { StandingLink } from "./standing-link.tsx";
import { UsernameLink } from "./username-link.tsx";

const TAKEDOWNS: Record<Kind, { button: string; effect: string }> = {
  video: {
    button: "Take Down Video",
    effect: "It goes Private until a moderator restores it. Its creator is shown this reason.",
  },
  comment: { button: "Delete Comment", effect: "It is deleted for good, with its replies." },
  message: { button: "Remove Message", effect: "Its words are removed from the conversation." },
  person: {
    button: "Clear Profile",
    effect: "Their name, username, description and picture are replaced.",
  },
};

export function ReportItem({ report }: { report: Report }): ReactElement {
  const { id, kind, subjectId, videoId, reporter, note, outcome } = report;
  return (
    <article className="grid min-w-0 flex-1 grid-cols-1 gap-3">
      <h3 className="flex flex-wrap items-center gap-2 font-semibold">
        <span className="first-letter:uppercase">{`${kind}: ${REASONS[report.reason]}`}</span>
        {outcome && <Badge>{outcome === "dismissed" ? "Dismissed" : "Taken down"}</Badge>}
      </h3>
      <StandingLink person={report.person} />
      <Excerpt>{report.excerpt}</Excerpt>
      <p className="text-sm typed text-muted">
        Reported <Age time={report.createdAt} /> by{" "}
        {reporter ? <UsernameLink username={reporter} /> : "a deleted account"}
        {note && `: ${note}`}
      </p>
      {!outcome && (
        <div className="flex flex-wrap gap-2">
          {videoId && (
            <Link
              to={kind === "comment" ? commentPath(videoId, subjectId) : watchPath(videoId)}
              className={buttonClass("secondary")}
            >
              View
            </Link>
          )}
          <ButtonForm fields={{ intent: "dismiss", reportId: id }}>
            {(sending) => (
              <Button look="secondary" busy={sending && "Dismissing..."}>
                Dismiss
              </Button>
            )}
          </ButtonForm>
          <ReasonForm
            names={{ intent: "take-down", reportId: id }}
            opener="Take down…"
            suggestion={REASONS[report.reason]}
            {...TAKEDOWNS[kind]}
          />
        </div>
      )}
    </article>
  );
}
