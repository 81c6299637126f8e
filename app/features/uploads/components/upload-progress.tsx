import { Link, useNavigate } from "@remix-run/react";
import { RotateCw, X } from "lucide-react";
import type { ReactElement } from "react";
import { UPLOADED } from "#app/features/uploads/files.ts";
import { formatTimeLeft } from "#app/features/uploads/speed.ts";
import type { Upload } from "#app/features/uploads/store.ts";
import { editPath } from "#app/features/videos/video.ts";
import { formatBytes } from "#app/lib/format.ts";
import { iconButtonClass } from "#app/ui/button.tsx";
import { Progress } from "#app/ui/progress.tsx";
import { NOTHING_TO_SAVE } from "#app/ui/use-leave-prompt.ts";

function statusOf({ state, sent, size, bytesPerSecond, error }: Upload): string {
  if (state === "waiting") return "Waiting for its turn";
  if (state === "reconnecting") return "Connection lost. It goes on when you are back online.";
  if (state === "failed") return `Failed to upload file. ${error}`;
  if (state === "done") return UPLOADED;
  if (state === "cancelling") return "Cancelling...";
  if (state === "cancelledOffline") return "Cancelled. The video goes when you are back online.";

  const amount = `Uploading... ${formatBytes(sent)} of ${formatBytes(size)}`;
  if (!bytesPerSecond) return amount;
  return `${amount} · ${formatBytes(bytesPerSecond)}/s · ${formatTimeLeft((size - sent) / bytesPerSecond)}`;
}

export function UploadProgress({ upload }: { upload: Upload }): ReactElement {
  const navigate = useNavigate();
  const { videoId, name, state } = upload;

  async function cancel(): Promise<void> {
    await upload.cancel();
    // The answer can be long in coming, and the creator may be elsewhere by then.
    if (location.pathname !== editPath(videoId)) return;
    navigate("/dashboard/upload", { replace: true, state: NOTHING_TO_SAVE });
  }

  return (
    <div className="flex items-center gap-2 text-sm">
      <div className="grid min-w-0 flex-1 grid-cols-1 gap-2">
        <Link to={editPath(videoId)} className="truncate font-semibold hover:underline">
          {name}
        </Link>
        <Progress fraction={upload.sent / upload.size} label={`Upload of ${name}`} />
        <p
          role={state === "failed" ? "alert" : undefined}
          className={state === "failed" ? "text-danger" : "text-muted tabular-nums"}
        >
          {statusOf(upload)}
        </p>
      </div>
      {state === "failed" && (
        <button
          type="button"
          aria-label={`Retry ${name}`}
          onClick={upload.retry}
          className={iconButtonClass}
        >
          <RotateCw />
        </button>
      )}
      {!["done", "cancelling", "cancelledOffline"].includes(state) && (
        <button
          type="button"
          aria-label={`Cancel ${name}`}
          onClick={() => void cancel()}
          className={iconButtonClass}
        >
          <X />
        </button>
      )}
    </div>
  );
}
