import { redirect, type ActionFunctionArgs, type LoaderFunctionArgs } from "@remix-run/node";
import { Link, useLoaderData } from "@remix-run/react";
import { Eye, Pencil, Trash2 } from "lucide-react";
import { requireViewer } from "#app/features/auth/viewer.server.ts";
import { chatAction } from "#app/features/live/chat.server.ts";
import { ChatPanel } from "#app/features/live/components/chat-panel.tsx";
import { RecordingNotice } from "#app/features/live/components/opening-notice.tsx";
import { StreamStatus } from "#app/features/live/components/stage.tsx";
import {
  Confirmed,
  ConnectionCard,
  HealthFigures,
  TimeCard,
} from "#app/features/live/components/studio-cards.tsx";
import { findConnection, handOverKey } from "#app/features/live/keys.server.ts";
import { findStream } from "#app/features/live/queries.server.ts";
import { isUnderWay } from "#app/features/live/stream.ts";
import {
  endRehearsal,
  endStream,
  replaceKey,
  setStartTime,
} from "#app/features/live/streams.server.ts";
import { useStream } from "#app/features/live/use-stream.ts";
import { VisibilityBadge } from "#app/features/videos/components/visibility-badge.tsx";
import { findOwnVideo } from "#app/features/videos/queries.server.ts";
import { timeSchema } from "#app/features/videos/schema.ts";
import { NOT_FOUND, editPath, studioPath, watchPath } from "#app/features/videos/video.ts";
import { noFields } from "#app/lib/fields.ts";
import { keepFormOnFailure } from "#app/platform/form-failures.ts";
import { readForm, submitForm } from "#app/platform/forms.server.ts";
import { orNotFound } from "#app/platform/responses.server.ts";
import { redirectWithToast } from "#app/platform/toast.server.ts";
import { ErrorPage } from "#app/shell/error-page.tsx";
import { Screen } from "#app/shell/screen.tsx";
import { titled } from "#app/shell/site.ts";
import { Alert } from "#app/ui/alert.tsx";
import { buttonClass } from "#app/ui/button.tsx";
import { Card } from "#app/ui/card.tsx";
import { Age } from "#app/ui/time.tsx";

export { unlessFormRejected as shouldRevalidate } from "#app/platform/form-failures.ts";

export const meta = titled("Your Stream");

export async function loader(args: LoaderFunctionArgs) {
  const { viewer, db } = await requireViewer(args);
  const video = orNotFound(await findOwnVideo(db, viewer.id, args.params.id), NOT_FOUND);
  const [stream, connection] = await Promise.all([
    findStream(db, video.id),
    findConnection(db, video.id, args.request),
  ]);
  if (!stream) throw redirect(editPath(video.id));
  return { video, stream, connection, zones: Intl.supportedValuesOf("timeZone") };
}

export async function action(args: ActionFunctionArgs) {
  const { request } = args;
  const { viewer, db } = await requireViewer(args);
  const { id } = orNotFound(await findOwnVideo(db, viewer.id, args.params.id), NOT_FOUND);
  const form = await readForm(request);

  switch (form.get("intent")) {
    case "replace-key":
      return submitForm(form, noFields, {
        perform: () => replaceKey(db, id),
        respond: async (key) =>
          redirectWithToast(studioPath(id), "The key is replaced", await handOverKey(id, key)),
      });
    case "time":
      return submitForm(form, timeSchema, {
        perform: (time) => setStartTime(db, id, time),
        respond: () => redirectWithToast(studioPath(id), "The time is saved"),
      });
    case "open":
      return submitForm(form, noFields, {
        perform: () => endRehearsal(db, id),
        respond: () => redirectWithToast(studioPath(id), "The stream is Public"),
      });
    case "end":
      return submitForm(form, noFields, {
        perform: () => endStream(db, id),
        respond: () => redirectWithToast(studioPath(id), "The stream has ended"),
      });
    default:
      return chatAction(db, id, form, request);
  }
}

export const clientAction = keepFormOnFailure("Failed to save that");

export default function Studio() {
  const { video, connection, zones, ...loaded } = useLoaderData<typeof loader>();
  const stream = useStream(loaded.stream, true);
  const { phase, chat, health } = stream;
  const me = video.creator.id;
  const isRehearsal = video.visibility !== "Public" && !video.publishedAt;

  return (
    <div key={video.id} className="grid grid-cols-1 gap-5">
      {health?.refusal && phase !== "ended" && (
        <Alert title="A streaming app was turned away">
          {health.refusal.cause} (<Age time={health.refusal.at} />)
        </Alert>
      )}
      {health?.endedBecause && <Alert title="The stream has ended">{health.endedBecause}</Alert>}
      {health?.recordingFor && <RecordingNotice {...health.recordingFor} />}
      <div className="grid grid-cols-1 items-start gap-5 lg:grid-cols-[minmax(0,3fr)_minmax(0,2fr)]">
        <div className="grid grid-cols-1 gap-5">
          <Card heading="h1" title={video.title}>
            <div className="grid grid-cols-1 gap-4">
              <Screen video={video} stream={stream} />
              <p className="flex flex-wrap items-center gap-2 text-sm font-semibold">
                <StreamStatus stream={stream} /> <VisibilityBadge visibility={video.visibility} />
                <a href={studioPath(video.id)} className="hidden link noscript:inline">
                  Refresh
                </a>
              </p>
              {health && phase !== "waiting" && <HealthFigures stream={stream} health={health} />}
              <div className="flex flex-wrap gap-2">
                <Link to={watchPath(video.id)} className={buttonClass("secondary")}>
                  <Eye /> View
                </Link>
                <Link to={editPath(video.id)} className={buttonClass("secondary")}>
                  <Pencil /> Edit
                </Link>
                {phase === "waiting" && (
                  <Link to={`${editPath(video.id)}/delete`} className={buttonClass("quiet")}>
                    <Trash2 /> Delete
                  </Link>
                )}
                {isUnderWay(phase) && isRehearsal && (
                  <Confirmed
                    intent="open"
                    label="Go Public"
                    effect="Your followers are told, and viewers get the picture in about 20 seconds. The recording starts a few seconds from now. What you have sent so far is not kept, and viewers do not see the chat so far."
                  />
                )}
                {isUnderWay(phase) && (
                  <Confirmed
                    intent="end"
                    label="End stream"
                    effect="It cannot be started again. Its recording becomes a video at the same address."
                  />
                )}
              </div>
            </div>
          </Card>
          {connection && phase !== "ended" && <ConnectionCard connection={connection} />}
        </div>
        <div className="grid grid-cols-1 gap-5">
          {chat && <ChatPanel stream={stream} chat={chat} creatorId={me} viewerId={me} />}
          {health && phase === "waiting" && (
            <TimeCard startsAt={stream.startsAt} zone={health.startsZone} zones={zones} />
          )}
        </div>
      </div>
    </div>
  );
}

export function ErrorBoundary() {
  return <ErrorPage failure="Failed to load the stream" />;
}
