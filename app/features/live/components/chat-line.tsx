import { Link } from "@remix-run/react";
import { Ellipsis } from "lucide-react";
import type { ReactElement } from "react";
import type { Line } from "#app/features/live/stream.ts";
import { BlockLink } from "#app/features/profiles/components/block-link.tsx";
import { MemberBadge } from "#app/features/profiles/components/member-badge.tsx";
import { profilePath, reportPath } from "#app/features/profiles/paths.ts";
import { Badge } from "#app/ui/badge.tsx";
import { ButtonForm } from "#app/ui/button-form.tsx";

const ACTION = "rounded-full bg-raised px-3 py-1.5 text-xs font-semibold hover:bg-line";

interface Props {
  line: Line;
  creatorId: string;
  viewerId: string | undefined;
}

function Actions({ line: { id, author }, creatorId, viewerId }: Props): ReactElement {
  const isOwn = viewerId === author.id;
  return (
    <details>
      <summary
        aria-label={`Options for a message from ${author.fullName}`}
        className="absolute top-0.5 right-2 grid size-7 place-items-center rounded-full text-muted hover:bg-raised [&::-webkit-details-marker]:hidden"
      >
        <Ellipsis className="size-4" />
      </summary>
      <div className="flex gap-2 py-1.5">
        {(isOwn || viewerId === creatorId) && (
          <ButtonForm fields={{ intent: "chat-delete", lineId: id }} anchor="chat">
            {() => <button className={ACTION}>Delete</button>}
          </ButtonForm>
        )}
        {!isOwn && (
          <>
            <BlockLink person={author} className={ACTION}>
              Block
            </BlockLink>
            <Link to={reportPath("line", id)} className={ACTION}>
              Report
            </Link>
          </>
        )}
      </div>
    </details>
  );
}

export function ChatLine(props: Props): ReactElement {
  const { author, body, isByMember } = props.line;
  return (
    <li className="relative py-1.5 pr-10 pl-4">
      <p className="wrap-anywhere">
        <Link to={profilePath(author)} className="font-semibold text-muted hover:underline">
          <bdi>{author.fullName}</bdi>
        </Link>{" "}
        {author.id === props.creatorId ? <Badge>Creator</Badge> : isByMember && <MemberBadge />}{" "}
        <bdi>{body}</bdi>
      </p>
      {props.viewerId && <Actions {...props} />}
    </li>
  );
}
