import { redirect, type ActionFunctionArgs, type LoaderFunctionArgs } from "@remix-run/node";
import { Link, useLoaderData } from "@remix-run/react";
import { clsx } from "clsx";
import { Eye, Pencil, Trash2 } from "lucide-react";
import { requireViewer } from "#app/features/auth/viewer.server.ts";
import { chatHandlers } from "#app/features/live/chat.server.ts";
import { ChatPanel } from "#app/features/live/components/chat-panel.tsx";
import { StreamStatus } from "#app/features/live/components/stage.tsx";
import { StreamButtons } from "#app/features/live/components/stream-buttons.tsx";
import {
  ConnectionCard,
  HealthFigures,
  TIME_FORM,
  TimeCard,
} from "#app/features/live/components/studio-cards.tsx";
import { StudioAlerts, StudioNotices } from "#app/features/live/components/studio-notices.tsx";
import { findConnection, handOverKey } from "#app/features/live/keys.server.ts";
import { findStream, streamOf } from "#app/features/live/queries.server.ts";
import {
  endPreview,
  endRehearsal,
  endStream,
  replaceKey,
  setStartTime,
} from "#app/features/live/streams.server.ts";
import { useStream } from "#app/features/live/use-stream.ts";
import { VisibilityBadge } from "#app/features/videos/components/visibility-badge.tsx";
import { TIME_PARTS, timeValuesOf } from "#app/features/videos/edits.ts";
import { findOwnVideo } from "#app/features/videos/queries.server.ts";
import { timeSchema } from "#app/features/videos/schema.ts";
import { NOT_FOUND, editPath, studioPath, watchPath } from "#app/features/videos/video.ts";
import { noFields } from "#app/lib/fields.ts";
import { ok } from "#app/lib/result.ts";
import { askedIn, submitEdit, submitSideStep } from "#app/platform/edits.server.ts";
import { keepFormOnFailure } from "#app/platform/form-failures.ts";
import { byIntent, readForm, submitForm } from "#app/platform/forms.server.ts";
import { orNotFound } from "#app/platform/responses.server.ts";
import { redirectWithToast } from "#app/platform/toast.server.ts";
import { PlayerArea } from "#app/screens/player-area.tsx";
import { ErrorPage } from "#app/shell/error-page.tsx";
import { titled } from "#app/shell/site.ts";
import { buttonClass } from "#app/ui/button.tsx";
import { SaveOnEnter } from "#app/ui/side-button.tsx";

export { unlessFormRejected as shouldRevalidate } from "#app/platform/form-failures.ts";

export const meta = titled("Your Stream");

export async function loader(args: LoaderFunctionArgs) {
  const { viewer, db } = await requireViewer(args);
  const video = orNotFound(await findOwnVideo(db, viewer.id, args.params.id), NOT_FOUND);
  const [stream, connection] = await Promise.all([
    streamOf(db, video, args.request.url),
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

  return byIntent(askedIn(form).intent, {
    "replace-key": () =>
      submitSideStep(form, noFields, {
        parts: TIME_PARTS,
        path: studioPath(id),
        once: request,
        perform: async () => {
          const key = await replaceKey(db, id);
          if (!key.ok) return key;
          return ok({ words: "The key is replaced", cookie: await handOverKey(id, key.value) });
        },
      }),
    time: async () => {
      const stream = await findStream(db, id);
      return submitEdit(form, timeSchema, {
        parts: TIME_PARTS,
        saved: timeValuesOf(stream?.startsAt, stream?.health?.startsZone),
        perform: (time) => setStartTime(db, id, time),
        respond: () => redirectWithToast(studioPath(id), "The time is saved"),
      });
    },
    start: () =>
      submitForm(form, noFields, {
        perform: () => endPreview(db, id),
        respond: () => redirectWithToast(studioPath(id), "You are live"),
      }),
    open: () =>
      submitForm(form, noFields, {
        perform: () => endRehearsal(db, id),
        respond: () => redirectWithToast(studioPath(id), "The stream is Public"),
      }),
    end: () =>
      submitForm(form, noFields, {
        perform: () => endStream(db, id),
        respond: () => redirectWithToast(studioPath(id), "The stream has ended"),
      }),
    ...chatHandlers(db, id, form, request),
  });
}

export const clientAction = keepFormOnFailure("Failed to save that");

export default function Studio() {
  const { video, connection, zones, ...loaded } = useLoaderData<typeof loader>();
  const stream = useStream(loaded.stream, true);
  const { phase, chat, health } = stream;
  const me = video.creator.id;
  const hasPicture = Boolean(stream.playlist);
  // In one column, the chat comes right under a picture, and the picture stays in view above it.
  const afterChat = clsx("grid grid-cols-1 gap-4", hasPicture && "max-lg:order-1");
  const column = "grid-cols-1 gap-4 max-lg:contents lg:grid";

  return (
    <div key={video.id} className="grid grid-cols-1 gap-4">
      {phase === "waiting" && <SaveOnEnter form={TIME_FORM} />}
      {health && <StudioAlerts video={video} stream={stream} health={health} />}
      <div className="flex flex-col gap-3 lg:grid lg:grid-cols-[minmax(0,3fr)_minmax(0,2fr)] lg:items-start lg:gap-5">
        <div className={column}>
          <h1 className="text-xl font-semibold tracking-tight typed max-lg:line-clamp-1">
            {video.title}
          </h1>
          <div
            className={clsx(
              "*:rounded-2xl",
              hasPicture &&
                "top-16 z-20 max-lg:not-short:*:max-h-[30svh] max-lg:not-short:not-noscript:sticky",
            )}
          >
            <PlayerArea video={video} stream={stream} />
          </div>
          <div className="flex flex-wrap items-center gap-2">
            <p className="flex min-w-0 flex-[1_1_8rem] flex-wrap items-center gap-2 text-sm font-semibold">
              <VisibilityBadge visibility={video.visibility} /> <StreamStatus stream={stream} />
              <a href={studioPath(video.id)} className="hidden link noscript:inline">
                Refresh
              </a>
            </p>
            {health && <StreamButtons video={video} stream={stream} health={health} />}
          </div>
          <div className={afterChat}>
            {health && <StudioNotices video={video} stream={stream} health={health} />}
            {health && (phase !== "waiting" || stream.isPreviewing) && (
              <HealthFigures stream={stream} health={health} />
            )}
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
            </div>
            {connection && phase !== "ended" && (
              <ConnectionCard connection={connection} stream={stream} />
            )}
          </div>
        </div>
        <div className={clsx(column, "max-lg:[&>#chat]:h-[clamp(15rem,100svh-30rem,24rem)]")}>
          {chat && <ChatPanel stream={stream} chat={chat} creatorId={me} viewerId={me} />}
          {health && phase === "waiting" && (
            <div className={afterChat}>
              <TimeCard startsAt={stream.startsAt} zone={health.startsZone} zones={zones} />
            </div>
          )}
        </div>
      </div>
    </div>
  );
}

export function ErrorBoundary() {
  return <ErrorPage failure="Failed to load the stream" />;
}
