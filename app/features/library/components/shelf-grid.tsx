import { X } from "lucide-react";
import type { ReactElement } from "react";
import { SHELVES, type ShelfName, type ShelvedVideo } from "#app/features/library/shelves.ts";
import { VideoCard } from "#app/features/videos/components/video-card.tsx";
import { videoGridClass } from "#app/features/videos/components/video-grid.tsx";
import { ButtonForm } from "#app/ui/button-form.tsx";
import { Spinner } from "#app/ui/spinner.tsx";

export function ShelfGrid({
  shelf,
  videos,
}: {
  shelf: ShelfName;
  videos: ShelvedVideo[];
}): ReactElement {
  const { removal } = SHELVES[shelf];
  return (
    <ul className={videoGridClass}>
      {videos.map((video, index) => (
        <li key={video.id} className="relative">
          <VideoCard
            video={video}
            sizes="(min-width: 640px) 400px, 100vw"
            isEager={index < 3}
            progress={video.progress}
          />
          {removal && (
            <ButtonForm fields={{ intent: "remove", videoId: video.id }}>
              {(sending) => (
                <button
                  aria-label={`${removal}: ${video.title}`}
                  title={removal}
                  className="absolute top-2 right-2 grid size-10 place-items-center rounded-full bg-black/70 text-white transition hover:bg-black [&>svg]:size-5"
                >
                  {sending ? <Spinner /> : <X />}
                </button>
              )}
            </ButtonForm>
          )}
        </li>
      ))}
    </ul>
  );
}
