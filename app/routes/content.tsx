import type { ActionFunctionArgs, LoaderFunctionArgs, MetaFunction } from "@remix-run/node";
import { Link, useLoaderData, useRouteError } from "@remix-run/react";
import { clsx } from "clsx";
import { Pencil } from "lucide-react";
import { requireViewer, viewerOrVisitor } from "#app/features/auth/viewer.server.ts";
import { goToStripe } from "#app/features/billing/action.server.ts";
import { buyVideo } from "#app/features/billing/checkout.server.ts";
import { JoinLink } from "#app/features/billing/components/join-link.tsx";
import { Locked } from "#app/features/billing/components/locked.tsx";
import { commentAction } from "#app/features/comments/action.server.ts";
import { Comments } from "#app/features/comments/components/comments.tsx";
import { commentsWantedAt, toCommentSection } from "#app/features/comments/queries.server.ts";
import { MarkButtons } from "#app/features/library/components/mark-buttons.tsx";
import { marksAction, marksRow } from "#app/features/library/marks.server.ts";
import { chatAction } from "#app/features/live/chat.server.ts";
import { ChatPanel } from "#app/features/live/components/chat-panel.tsx";
import { StreamStatus } from "#app/features/live/components/stage.tsx";
import { StoppedStream, wasStopped } from "#app/features/live/components/stopped-stream.tsx";
import { streamOf, whyMissing } from "#app/features/live/queries.server.ts";
import { STOPPED } from "#app/features/live/stream.ts";
import { useStream } from "#app/features/live/use-stream.ts";
import { ReviewNotice } from "#app/features/moderation/components/review-notice.tsx";
import { CreatorLink } from "#app/features/profiles/components/creator-link.tsx";
import { ReportLink } from "#app/features/profiles/components/report-link.tsx";
import { reportPath } from "#app/features/profiles/paths.ts";
import { ShareButton } from "#app/features/sharing/components/share-button.tsx";
import { videoTags } from "#app/features/sharing/tags.ts";
import { FollowButton } from "#app/features/follows/components/follow-button.tsx";
import { ChapterList } from "#app/features/playback/components/chapter-list.tsx";
import { followAction } from "#app/features/follows/follows.server.ts";
import { RichText } from "#app/features/videos/components/rich-text.tsx";
import { UpNext } from "#app/features/videos/components/up-next.tsx";
import { VideoDetails } from "#app/features/videos/components/video-details.tsx";
import { useChangingVideo } from "#app/features/videos/use-changing-video.ts";
import { NOT_FOUND, editPath, studioPath } from "#app/features/videos/video.ts";
import { findWatchPage } from "#app/features/videos/watch-page.server.ts";
import { noFields } from "#app/lib/fields.ts";
import { keepFormOnFailure } from "#app/platform/form-failures.ts";
import { readForm } from "#app/platform/forms.server.ts";
import { errorResponse } from "#app/platform/responses.server.ts";
import { fees } from "#app/platform/stripe.server.ts";
import { ErrorPage } from "#app/shell/error-page.tsx";
import type { Framing } from "#app/shell/frame.tsx";
import { Screen } from "#app/shell/screen.tsx";
import { siteIn, useSite } from "#app/shell/site.ts";
import { buttonClass } from "#app/ui/button.tsx";

export { unlessFormRejected as shouldRevalidate } from "#app/platform/form-failures.ts";

export const handle: Framing = { playsFirst: true };

export const meta: MetaFunction<typeof loader> = ({ data, error, matches }) =>
  data
    ? [{ title: data.video.title }, ...videoTags(data.video, siteIn(matches))]
    : [{ title: wasStopped(error) ? STOPPED : NOT_FOUND }];

const videoIdIn = (request: Request) => new URL(request.url).searchParams.get("id");

export async function loader(args: LoaderFunctionArgs) {
  const { db } = await viewerOrVisitor(args);
  const { url } = args.request;
  const page = await findWatchPage(db, videoIdIn(args.request), commentsWantedAt(url));
  if (!page) throw errorResponse(404, await whyMissing(db, videoIdIn(args.request)));
  const { marks, comments, ...found } = page;
  return {
    ...found,
    addsTax: fees().addsTax,
    stream: await streamOf(db, found.video, url),
    marks: marksRow.nullable().parse(marks),
    comments: toCommentSection(comments, url),
  };
}

export async function action(args: ActionFunctionArgs) {
  const { request } = args;
  const { viewer, db } = await requireViewer(args);
  const form = await readForm(request);

  switch (form.get("intent")) {
    case "subscribe":
      return followAction(db, form, request);
    case "buy":
      return goToStripe(args, form, noFields, () => buyVideo(db, viewer.id, videoIdIn(request)));
    case "like":
    case "save":
      return marksAction(db, videoIdIn(request), form, request);
    case "chat-say":
    case "chat-delete":
    case "chat-slow":
      return chatAction(db, videoIdIn(request), form, request);
    default:
      return commentAction(db, videoIdIn(request), form, request);
  }
}

const keepComment = keepFormOnFailure("Failed to post comment", "Error posting comment");
const keepOther = keepFormOnFailure("Failed to save that");

export const clientAction: typeof keepComment = async (args) =>
  (await args.request.clone().formData()).has("comment") ? keepComment(args) : keepOther(args);

export default function Watch() {
  const { creator, title, description, upNext, comments, marks, ...loaded } =
    useLoaderData<typeof loader>();
  const video = useChangingVideo(loaded.video, ({ file, isLocked }) => !file && !isLocked);
  const { viewer, siteUrl, currency, isSignUpClosed } = useSite();
  const stream = useStream(loaded.stream, Boolean(viewer));
  const isOwn = creator.id === viewer?.id;
  const isReview = video.visibility === "Private" && !isOwn;
  // On a phone, a live picture stays in view above its chat.
  const isPinned = Boolean(stream?.playlist);

  return (
    <div
      key={video.id}
      className={clsx(
        "watch-width flex flex-col gap-8 md:grid md:grid-cols-1 md:pt-6 xl:grid-rows-[auto_1fr]",
        stream?.chat ? "lg:grid-cols-[minmax(0,1fr)_22rem]" : "xl:grid-cols-[minmax(0,1fr)_22rem]",
      )}
    >
      <div className="max-md:contents">
        <div
          className={clsx(
            isPinned &&
              "top-16 z-20 max-md:not-short:*:max-h-[40svh] max-md:not-short:not-noscript:sticky",
          )}
        >
          <Screen
            video={video}
            stream={stream}
            resumeAt={marks?.resumeAt}
            keepsHistory={Boolean(viewer)}
            locked={
              <Locked
                video={video}
                currency={currency}
                addsTax={loaded.addsTax}
                isSignedIn={Boolean(viewer)}
                isMember={creator.isJoined}
              />
            }
          />
        </div>
        <div className="grid grid-cols-1 gap-4 pt-4 max-md:-mt-8 max-md:px-4">
          {isReview && <ReviewNotice video={video} />}
          <h1 className="text-xl font-bold tracking-tight typed md:text-2xl">
            <RichText as="span" pieces={title} />
          </h1>
          <div className="flex flex-wrap items-center justify-between gap-4">
            <div className="flex min-w-0 items-center gap-2 *:first:mr-auto *:first:pr-2 max-sm:w-full max-sm:flex-wrap max-sm:*:first:flex-[1_1_9rem]">
              <CreatorLink creator={creator} />
              <FollowButton creator={creator} viewer={viewer} videoId={video.id} />
              <JoinLink creator={creator} videoId={video.id} />
              {isOwn && (
                <Link
                  to={(stream ? studioPath : editPath)(video.id)}
                  className={buttonClass("secondary")}
                >
                  <Pencil /> Edit
                </Link>
              )}
            </div>
            <div className="flex flex-wrap gap-2 max-sm:[&_:is(a,button).px-5]:px-3">
              {marks && !isReview && <MarkButtons video={video} marks={marks} viewer={viewer} />}
              <ShareButton video={video} siteUrl={siteUrl} />
              {!isOwn && (
                <ReportLink to={reportPath("video", video.id)} label="Report this video" />
              )}
            </div>
          </div>
          <VideoDetails
            video={video}
            description={description}
            paidDescription={loaded.paidDescription}
            status={stream && <StreamStatus stream={stream} />}
          />
          <ChapterList video={video} />
        </div>
      </div>
      <div className="after-first-frame max-md:px-4 xl:row-span-2">
        {stream?.chat && (
          <div className="mb-8">
            <ChatPanel
              stream={stream}
              chat={stream.chat}
              creatorId={creator.id}
              viewerId={viewer?.id}
            />
          </div>
        )}
        <UpNext videos={upNext} />
      </div>
      <div className="after-first-frame max-md:px-4">
        {!video.isLocked && !stream && !isReview && (
          <Comments
            video={video}
            comments={comments}
            viewer={viewer}
            isSignUpClosed={isSignUpClosed}
          />
        )}
      </div>
    </div>
  );
}

export function ErrorBoundary() {
  if (wasStopped(useRouteError())) return <StoppedStream />;
  return <ErrorPage failure="Failed to load content" />;
}
