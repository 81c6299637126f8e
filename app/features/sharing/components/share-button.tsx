import { Share, Share2, X } from "lucide-react";
import { useId, useState, type ReactElement } from "react";
import { embedCode, embedSize, embedUrl, watchUrl } from "#app/features/sharing/links.ts";
import type { Video } from "#app/features/videos/video.ts";
import { formatClock } from "#app/lib/format.ts";
import { buttonClass, iconButtonClass } from "#app/ui/button.tsx";
import { Copyable } from "#app/ui/copyable.tsx";
import { useHydrated } from "#app/ui/use-hydrated.ts";

interface Props {
  video: Video;
  siteUrl: string;
}

function WaysToShare({ video, siteUrl, moment }: Props & { moment: number }): ReactElement {
  const [startsLate, setStartsLate] = useState(false);
  const hasShareSheet = useHydrated() && "share" in navigator;
  const { id, title } = video;
  const startAt = startsLate ? moment : 0;
  const url = watchUrl(siteUrl, id, startAt);

  return (
    <>
      <Copyable label="Link" text={url} />
      <Copyable
        label="Embed code"
        text={embedCode(embedUrl(siteUrl, id, startAt), title, embedSize(video))}
      />
      {moment > 0 && (
        <label className="flex w-fit items-center gap-2.5 py-1 text-sm font-medium">
          <input
            type="checkbox"
            checked={startsLate}
            onChange={({ target }) => setStartsLate(target.checked)}
            className="size-5 accent-accent"
          />
          Start at {formatClock(moment)}
        </label>
      )}
      {hasShareSheet && (
        <button
          // It is refused when the viewer closes the sheet.
          onClick={() => void navigator.share({ title, url }).catch(() => undefined)}
          className={buttonClass()}
        >
          <Share /> Share with an app
        </button>
      )}
      {video.visibility === "Unlisted" && (
        <p className="text-sm text-muted">
          This video is Unlisted. Anyone with the link can watch.
        </p>
      )}
    </>
  );
}

/** A native popover, so the link and the embed code are there without JavaScript. */
export function ShareButton({ video, siteUrl }: Props): ReactElement {
  const id = useId();
  const [moment, setMoment] = useState(0);
  const noteMoment = () => setMoment(Math.floor(document.querySelector("video")?.currentTime ?? 0));
  // Spread in, because React 18 knows these attributes only in lower case, and its types not at all.
  const panel = { id, popover: "auto" };
  const toggles = { popovertarget: id };

  return (
    <>
      <button onClick={noteMoment} className={buttonClass("secondary")} {...toggles}>
        <Share2 /> Share
      </button>
      <div
        {...panel}
        role="dialog"
        aria-label="Share"
        className="m-auto max-h-[calc(100dvh-2rem)] w-[min(32rem,100vw-2rem)] grid-cols-1 gap-4 rounded-2xl border bg-surface p-5 whitespace-normal text-ink shadow-2xl backdrop:bg-black/60 open:grid md:p-6"
      >
        <div className="-my-2 -mr-2 flex items-center justify-between">
          <h2 className="text-lg font-semibold tracking-tight">Share</h2>
          <button aria-label="Close" className={iconButtonClass} {...toggles}>
            <X />
          </button>
        </div>
        {video.visibility === "Private" ? (
          <p className="text-sm text-muted">
            This video is Private, so only you can see it. Make it Unlisted or Public to share it.
          </p>
        ) : (
          <WaysToShare video={video} siteUrl={siteUrl} moment={moment} />
        )}
      </div>
    </>
  );
}
