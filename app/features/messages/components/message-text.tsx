import { Link } from "@remix-run/react";
import { memo, useEffect, useMemo, useState, type ReactElement, type ReactNode } from "react";
import { linkedVideo } from "#app/features/messages/links.ts";
import { piecesOf, type Piece } from "#app/lib/links.ts";
import { Thumbnail } from "#app/features/videos/components/thumbnail.tsx";
import { fetchVideo } from "#app/features/videos/use-changing-video.ts";
import type { Video } from "#app/features/videos/video.ts";

/** Asked for as the reader, so it shows nothing of a video that they may not see. */
function VideoLinkCard({ pieces, siteUrl }: { pieces: Piece[]; siteUrl: string }): ReactNode {
  const [card, setCard] = useState<{ video: Video; path: string }>();

  useEffect(() => {
    const link = linkedVideo(pieces, [siteUrl, location.origin]);
    if (link)
      void fetchVideo(link.id).then((video) => video && setCard({ video, path: link.path }));
  }, [pieces, siteUrl]);

  if (!card) return null;
  return (
    <Link
      to={card.path}
      className="group mt-2 mb-1.5 block w-64 max-w-full rounded-2xl bg-page p-1.5 text-ink"
    >
      <Thumbnail video={card.video} sizes="256px" />
      <span className="mt-2 line-clamp-2 px-1.5 text-sm font-semibold typed">
        {card.video.title}
      </span>
      <span className="block truncate px-1.5 pb-1 text-xs text-muted">
        @{card.video.creator.username}
      </span>
    </Link>
  );
}

export const MessageText = memo(function MessageText({
  text,
  siteUrl,
}: {
  text: string;
  siteUrl: string;
}): ReactElement {
  const pieces = useMemo(() => piecesOf(text), [text]);
  return (
    <>
      <p className="typed whitespace-pre-wrap!">
        {pieces.map(({ text, href }, index) =>
          href ? (
            <a
              key={index}
              href={href}
              target="_blank"
              rel="noopener noreferrer nofollow ugc"
              className="underline underline-offset-2"
            >
              {text}
            </a>
          ) : (
            text
          ),
        )}
      </p>
      <VideoLinkCard key={text} pieces={pieces} siteUrl={siteUrl} />
    </>
  );
});
