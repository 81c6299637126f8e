import type { ActionFunctionArgs, LoaderFunctionArgs } from "@remix-run/node";
import { Link, useLoaderData } from "@remix-run/react";
import { ChartColumn, Eye } from "lucide-react";
import { requireViewer } from "#app/features/auth/viewer.server.ts";
import { pricingOf } from "#app/features/billing/components/pricing.tsx";
import { findShop } from "#app/features/billing/tiers.server.ts";
import { removeCaptions, saveCaptions } from "#app/features/captions/captions.server.ts";
import { CaptionsCard } from "#app/features/captions/components/captions-card.tsx";
import { namedLanguages } from "#app/features/captions/languages.ts";
import { captionLanguageSchema, captionsSchema } from "#app/features/captions/schema.ts";
import { commentAction } from "#app/features/comments/action.server.ts";
import { CommentsCard } from "#app/features/comments/components/comments-card.tsx";
import { OpeningNotice } from "#app/features/live/components/opening-notice.tsx";
import { SubmissionCard } from "#app/features/moderation/components/submission-card.tsx";
import { findSubmission, submissionAction } from "#app/features/moderation/submissions.server.ts";
import { ThumbnailChoices } from "#app/features/pictures/components/thumbnail-choices.tsx";
import { makeThumbnail } from "#app/features/pictures/make-thumbnail.server.ts";
import { listPictures } from "#app/features/pictures/queries.server.ts";
import { pictureIdSchema } from "#app/features/pictures/schema.ts";
import { UploadStatus } from "#app/features/uploads/components/upload-status.tsx";
import { uploadLimits } from "#app/features/uploads/reservations.server.ts";

import { EditForm } from "#app/features/videos/components/edit-form.tsx";
import { Preview } from "#app/features/videos/components/preview.tsx";
import { ProcessingStatus } from "#app/features/videos/components/processing-status.tsx";
import { pickFrame, retryProcessing } from "#app/features/videos/processing.server.ts";
import { findOwnVideo } from "#app/features/videos/queries.server.ts";
import { changesIn, editFormSchema, frameSchema } from "#app/features/videos/schema.ts";
import { findStakes } from "#app/features/videos/stakes.server.ts";
import { updateVideo } from "#app/features/videos/update-video.server.ts";
import { useChangingVideo } from "#app/features/videos/use-changing-video.ts";
import { NOT_FOUND, editPath, watchPath } from "#app/features/videos/video.ts";
import { MAX_PICTURE_BYTES, noFields } from "#app/lib/fields.ts";
import { keepFormOnFailure } from "#app/platform/form-failures.ts";
import { readForm, submitForm } from "#app/platform/forms.server.ts";
import { orNotFound } from "#app/platform/responses.server.ts";
import { settings } from "#app/platform/settings.server.ts";
import { redirectWithToast } from "#app/platform/toast.server.ts";
import { fetching } from "#app/shell/dashboard-failure.server.ts";
import { LoadFailure } from "#app/shell/dashboard-failure.tsx";
import { titled, useSite } from "#app/shell/site.ts";
import { Alert } from "#app/ui/alert.tsx";
import { buttonClass } from "#app/ui/button.tsx";
import { Card } from "#app/ui/card.tsx";

export { unlessFormRejected as shouldRevalidate } from "#app/platform/form-failures.ts";

export const meta = titled("Edit Content");

export async function loader(args: LoaderFunctionArgs) {
  const { viewer, db } = await requireViewer(args);
  const [found, pictures, shop, { barToPublishing }] = await fetching("content", () =>
    Promise.all([
      findOwnVideo(db, viewer.id, args.params.id),
      listPictures(db),
      findShop(db),
      uploadLimits(db),
    ]),
  );
  const video = orNotFound(found, NOT_FOUND);
  return {
    video,
    stakes: await findStakes(db, [video.id]),
    shop,
    currency: settings().STRIPE_CURRENCY,
    pictures,
    barToPublishing,
    isSubmitted: barToPublishing ? await findSubmission(db, video.id) : null,
    languages: namedLanguages(),
    zones: Intl.supportedValuesOf("timeZone"),
  };
}

export async function action(args: ActionFunctionArgs) {
  const { viewer, db } = await requireViewer(args);
  const video = orNotFound(await findOwnVideo(db, viewer.id, args.params.id), NOT_FOUND);
  const form = await readForm(args.request, MAX_PICTURE_BYTES);
  const backWith = (toast: string) => redirectWithToast(editPath(video.id), toast);

  switch (form.get("intent")) {
    case "retry":
      return submitForm(form, noFields, {
        perform: () => retryProcessing(db, video.id),
        respond: () => backWith("Processing has started again"),
      });
    case "frame":
      return submitForm(form, frameSchema, {
        perform: ({ time }) => pickFrame(db, video.id, time),
        respond: (isDone) =>
          backWith(isDone ? "Thumbnail updated" : "The thumbnail will change shortly"),
      });
    case "picture":
      return submitForm(form, pictureIdSchema, {
        perform: ({ pictureId }) => makeThumbnail(db, video, pictureId),
        respond: () => backWith("Thumbnail updated"),
      });
    case "add-captions":
      return submitForm(form, captionsSchema, {
        perform: (captions) => saveCaptions(db, video.id, captions),
        respond: () => backWith("Captions added"),
      });
    case "remove-captions":
      return submitForm(form, captionLanguageSchema, {
        perform: ({ language }) => removeCaptions(db, video.id, language),
        respond: () => backWith("Captions removed"),
      });
    case "submit":
      return submissionAction(db, video.id, form, args.request);
    case "comment-allow":
      return commentAction(db, video.id, form, args.request);
    default:
      return submitForm(form, editFormSchema, {
        perform: (saved) => updateVideo(db, video, changesIn(saved)),
        respond: () => backWith("Content updated successfully"),
      });
  }
}

export const clientAction = keepFormOnFailure("Failed to update content");

export default function EditContent() {
  const loaded = useLoaderData<typeof loader>();
  const video = useChangingVideo(loaded.video);

  const takesPayments = useSite().currency !== null;
  const hasChoice = takesPayments || video.audience !== "everyone";

  const view = (
    <Link to={watchPath(video.id)} className={buttonClass("secondary", "md:hidden")}>
      <Eye /> View
    </Link>
  );
  return (
    <div key={video.id} className="grid grid-cols-1 gap-5">
      {video.takenDownBecause && (
        <Alert title="A moderator took this video down, so it stays Private">
          {video.takenDownBecause}
        </Alert>
      )}
      <UploadStatus video={video} />
      <ProcessingStatus video={video} />
      <OpeningNotice video={video} />
      <div className="grid grid-cols-1 items-start gap-5 lg:grid-cols-[minmax(0,3fr)_minmax(0,2fr)]">
        <Card heading="h1" title="Edit Content" description={loaded.barToPublishing} action={view}>
          <EditForm
            key={`${loaded.video.visibility} ${loaded.video.publishAt} ${loaded.video.tier?.id} ${loaded.video.price}`}
            video={video}
            savedThumbnail={loaded.video.thumbnail?.src}
            zones={loaded.zones}
            pricing={hasChoice ? pricingOf(loaded.shop, loaded.currency, takesPayments) : null}
            stakes={loaded.stakes}
          />
        </Card>
        <div className="grid grid-cols-1 gap-5">
          <Preview video={video} />
          <SubmissionCard isSubmitted={loaded.isSubmitted} />
          <Link to={`/dashboard/stats?video=${video.id}`} className={buttonClass("secondary")}>
            <ChartColumn /> View Stats
          </Link>
          <ThumbnailChoices pictures={loaded.pictures} />
          <CommentsCard isOn={loaded.video.allowsComments} />
          <CaptionsCard languages={loaded.languages} present={video.captionLanguages} />
        </div>
      </div>
    </div>
  );
}

export function ErrorBoundary() {
  return <LoadFailure fallback="Failed to fetch content data" />;
}
