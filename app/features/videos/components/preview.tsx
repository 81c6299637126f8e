import { getFormProps } from "@conform-to/react";
import { Form, Link } from "@remix-run/react";
import { Eye } from "lucide-react";
import { useState, type ReactElement } from "react";
import { frameSchema } from "#app/features/videos/schema.ts";
import { watchPath, type Video } from "#app/features/videos/video.ts";
import { formatClock } from "#app/lib/format.ts";
import { Button, buttonClass } from "#app/ui/button.tsx";
import { Card } from "#app/ui/card.tsx";
import { TextField } from "#app/ui/fields.tsx";
import { LocalDate } from "#app/ui/time.tsx";
import { Toast } from "#app/ui/toast.tsx";
import { useZodForm } from "#app/ui/use-zod-form.ts";
import { Thumbnail } from "./thumbnail.tsx";

/** To the hundredth, so that it names the very frame on show. */
function exactClock(seconds: number): string {
  return formatClock(seconds) + (Math.floor((seconds % 1) * 100) / 100).toFixed(2).slice(1);
}

function PlayerWithFramePicker({ video, url }: { video: Video; url: string }): ReactElement {
  // A better rendition may arrive while this one plays.
  const [src] = useState(url);
  const { form, fields, isPending, error } = useZodForm(frameSchema, { intent: "frame" });

  function noteTime({ currentTime }: HTMLVideoElement): void {
    const input = document.getElementById(fields.time.id);
    if (input instanceof HTMLInputElement) input.value = exactClock(currentTime);
  }

  return (
    <>
      <video
        src={src}
        poster={video.thumbnail?.src}
        controls
        playsInline
        preload="metadata"
        onTimeUpdate={(event) => noteTime(event.currentTarget)}
        className="aspect-video w-full rounded-xl bg-black"
      />
      <Form
        method="post"
        preventScrollReset
        className="flex items-start gap-2"
        {...getFormProps(form)}
      >
        <input type="hidden" name="intent" value="frame" />
        <TextField field={fields.time} label="Thumbnail from frame" placeholder="0:00" required />
        <Button look="secondary" busy={isPending && "Saving..."} className="mt-7">
          Use Frame
        </Button>
        {error && <Toast isError message={error} />}
      </Form>
    </>
  );
}

export function Preview({ video }: { video: Video }): ReactElement {
  return (
    <Card title="Preview">
      <div className="grid gap-4">
        {video.file && !video.filesAreMoving ? (
          <PlayerWithFramePicker
            key={`${video.playPath} ${video.original?.sound?.kept.join()}`}
            video={video}
            url={video.file.url}
          />
        ) : (
          <Thumbnail video={video} sizes="320px" />
        )}
        <p className="text-sm text-muted">
          Uploaded: <LocalDate time={video.createdAt} />
        </p>
        <Link to={watchPath(video.id)} className={buttonClass("secondary", "max-md:hidden")}>
          <Eye /> View Content
        </Link>
      </div>
    </Card>
  );
}
