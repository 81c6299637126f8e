import { getFormProps } from "@conform-to/react";
import type { ActionFunctionArgs, LoaderFunctionArgs } from "@remix-run/node";
import { Form, Link, useLoaderData } from "@remix-run/react";
import { ChartColumn, Eye } from "lucide-react";
import { z } from "zod";
import { requireViewer } from "#app/features/auth/viewer.server.ts";
import { pricingOf } from "#app/features/billing/components/pricing.tsx";
import { findShop } from "#app/features/billing/tiers.server.ts";
import {
  previewCaptions,
  readCaptions,
  removeCaptions,
  saveCaptions,
} from "#app/features/captions/captions.server.ts";
import { CaptionsCard } from "#app/features/captions/components/captions-card.tsx";
import { namedLanguages } from "#app/features/captions/languages.ts";
import { NO_CAPTIONS_FILE, captionsSchema, languageTag } from "#app/features/captions/schema.ts";
import { allowComments } from "#app/features/comments/change-comments.server.ts";
import { CommentsCard } from "#app/features/comments/components/comments-card.tsx";
import { OpeningNotice } from "#app/features/live/components/opening-notice.tsx";
import { SubmissionCard } from "#app/features/moderation/components/submission-card.tsx";
import { findSubmission, setSubmission } from "#app/features/moderation/submissions.server.ts";
import { ThumbnailChoices } from "#app/features/pictures/components/thumbnail-choices.tsx";
import { makeThumbnail } from "#app/features/pictures/make-thumbnail.server.ts";
import { listPictures } from "#app/features/pictures/queries.server.ts";
import { pictureIdSchema } from "#app/features/pictures/schema.ts";
import { UploadStatus } from "#app/features/uploads/components/upload-status.tsx";
import { uploadLimits } from "#app/features/uploads/reservations.server.ts";
import { EditFields } from "#app/features/videos/components/edit-fields.tsx";
import { Preview } from "#app/features/videos/components/preview.tsx";
import { ProcessingStatus } from "#app/features/videos/components/processing-status.tsx";
import { editValuesOf, partsOfVideo } from "#app/features/videos/edits.ts";
import { choicesOf } from "#app/features/videos/original.ts";
import { pickFrame, retryProcessing } from "#app/features/videos/processing.server.ts";
import { findOwnVideo } from "#app/features/videos/queries.server.ts";
import { saveEdit } from "#app/features/videos/save-edit.server.ts";
import { editFormSchema, thumbnailSchema } from "#app/features/videos/schema.ts";
import { findStakes } from "#app/features/videos/stakes.server.ts";
import { updateVideo } from "#app/features/videos/update-video.server.ts";
import { useChangingVideo } from "#app/features/videos/use-changing-video.ts";
import { NOT_FOUND, editPath, watchPath, type Video } from "#app/features/videos/video.ts";
import { filesIn } from "#app/lib/edits.ts";
import { MAX_PICTURE_BYTES, toggleSchema } from "#app/lib/fields.ts";
import { refuse, type Result } from "#app/lib/result.ts";
import { saying, takeSteps, type Step } from "#app/lib/steps.ts";
import { askedIn, submitEdit, submitSideStep } from "#app/platform/edits.server.ts";
import { keepFormOnFailure } from "#app/platform/form-failures.ts";
import { readForm } from "#app/platform/forms.server.ts";
import { errorResponse, orNotFound } from "#app/platform/responses.server.ts";
import { settings } from "#app/platform/settings.server.ts";
import type { Db } from "#app/platform/supabase.server.ts";
import { redirectWithToast } from "#app/platform/toast.server.ts";
import { fetching } from "#app/shell/dashboard-failure.server.ts";
import { LoadFailure } from "#app/shell/dashboard-failure.tsx";
import { titled, useSite } from "#app/shell/site.ts";
import { Alert } from "#app/ui/alert.tsx";
import { buttonClass } from "#app/ui/button.tsx";
import { Card } from "#app/ui/card.tsx";
import { EditGuard } from "#app/ui/edit-guard.tsx";
import { SaveOnEnter } from "#app/ui/side-button.tsx";
import { Toast } from "#app/ui/toast.tsx";
import { useZodForm } from "#app/ui/use-zod-form.ts";

export { unlessFormRejected as shouldRevalidate } from "#app/platform/form-failures.ts";

/** What any button of the screen saves, since a page without JavaScript cannot keep a chosen file. */
const choicesSchema = thumbnailSchema.extend(captionsSchema.shape);
const screenSchema = editFormSchema.extend(choicesSchema.shape);

const sideButtonSchema = z.discriminatedUnion("intent", [
  z.object({ intent: z.enum(["retry", "frame", "add-captions"]) }),
  z.object({ intent: z.literal("remove-captions"), language: languageTag }),
  pictureIdSchema.extend({ intent: z.literal("picture") }),
  toggleSchema.extend({ intent: z.enum(["submit", "comment-allow"]) }),
]);

type Choices = z.infer<typeof choicesSchema>;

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
  const [stakes, captions] = await Promise.all([
    findStakes(db, [video.id]),
    previewCaptions(db, video.id),
  ]);
  return {
    video,
    stakes,
    captions,
    shop,
    currency: settings().STRIPE_CURRENCY,
    pictures,
    barToPublishing,
    isSubmitted: barToPublishing ? await findSubmission(db, video.id) : null,
    languages: namedLanguages(),
    zones: Intl.supportedValuesOf("timeZone"),
  };
}

/** Takes a button's own step, and saves what is chosen. A faulty choice stops all of it. */
async function saveChoices(
  db: Db,
  video: Video,
  ownStep: Step | null,
  { thumbnail, time, playedTo, ...chosen }: Choices,
): Promise<Result<string>> {
  const read = await readCaptions(chosen);
  if (!read.ok) return read;
  const captions = read.value;
  const picksFrame = !thumbnail && time !== undefined && time !== playedTo;
  // Refused only after the save, it would leave a form that takes its own save for someone else's.
  if (picksFrame && time > Math.ceil(video.durationSeconds ?? 0)) {
    return refuse(400, "The video has no frame at that time", "time");
  }
  return takeSteps([
    ownStep,
    thumbnail && saying("Thumbnail updated", () => updateVideo(db, video, { thumbnail })),
    captions && (() => saveCaptions(db, video.id, captions)),
    picksFrame && (() => pickFrame(db, video.id, time)),
  ]);
}

async function pressSideButton(
  db: Db,
  video: Video,
  button: z.infer<typeof sideButtonSchema>,
  choices: Choices,
): Promise<Result<string>> {
  const { id } = video;
  const alongside = (step: Step | null) => saveChoices(db, video, step, choices);
  const asThumbnail = (step: Step) =>
    saveChoices(db, video, step, { ...choices, thumbnail: undefined, time: undefined });

  switch (button.intent) {
    case "retry":
      return alongside(saying("Processing has started again", () => retryProcessing(db, id)));
    case "frame": {
      const time = choices.time ?? choices.playedTo;
      if (time === undefined) return refuse(400, "Time is required", "time");
      return asThumbnail(() => pickFrame(db, id, time));
    }
    case "picture":
      return asThumbnail(
        saying("Thumbnail updated", () => makeThumbnail(db, video, button.pictureId)),
      );
    case "add-captions":
      return choices.captions ? alongside(null) : refuse(400, NO_CAPTIONS_FILE, "captions");
    case "remove-captions":
      return alongside(saying("Captions removed", () => removeCaptions(db, id, button.language)));
    case "submit":
      return alongside(saying("", () => setSubmission(db, id, button.turn)));
    case "comment-allow":
      return alongside(saying("", () => allowComments(db, id, button.turn)));
  }
}

export async function action(args: ActionFunctionArgs) {
  const { viewer, db } = await requireViewer(args);
  const video = orNotFound(await findOwnVideo(db, viewer.id, args.params.id), NOT_FOUND);
  const form = await readForm(args.request, MAX_PICTURE_BYTES, { maxFiles: 2 });
  const [path, parts, asked] = [editPath(video.id), partsOfVideo(video), askedIn(form)];
  // Whichever button was pressed, a refusal belongs to the screen's one form.
  form.set("intent", "save");

  if ((asked.intent ?? "save") === "save") {
    return submitEdit(form, screenSchema, {
      parts,
      saved: editValuesOf(video, settings().STRIPE_CURRENCY),
      perform: (input, edit) => {
        const save = saying("Content updated successfully", () => saveEdit(db, video, input, edit));
        // `saveEdit` has the picture, so that a refused one leaves the video as it was.
        const rest = input.thumbnail ? { ...input, thumbnail: undefined, time: undefined } : input;
        return saveChoices(db, video, save, rest);
      },
      respond: (words) => redirectWithToast(path, words),
    });
  }

  const button = sideButtonSchema.safeParse(asked).data;
  if (!button) throw errorResponse(400, "intent: This page has no such button");
  // A language that was chosen ahead of its file is not used up.
  const hasCaptions = filesIn(form).some(([field]) => field === "captions");
  return submitSideStep(form, choicesSchema, {
    parts,
    path,
    uses: Object.keys((hasCaptions ? choicesSchema : thumbnailSchema).shape),
    perform: (choices) => pressSideButton(db, video, button, choices),
  });
}

export const clientAction = keepFormOnFailure("Failed to update content");

/** The whole screen is one form, so that every button sends all that is on it. */
function EditScreen() {
  const loaded = useLoaderData<typeof loader>();
  const video = useChangingVideo(loaded.video);
  const saved = editValuesOf(loaded.video, loaded.currency);
  const { form, fields, isPending, error } = useZodForm(screenSchema, {
    intent: "save",
    defaultValue: saved,
  });

  const takesPayments = useSite().currency !== null;
  const hasChoice = takesPayments || video.audience !== "everyone";

  const view = (
    <Link to={watchPath(video.id)} className={buttonClass("secondary", "md:hidden")}>
      <Eye /> View
    </Link>
  );
  return (
    <Form
      method="post"
      encType="multipart/form-data"
      preventScrollReset
      className="grid grid-cols-1 gap-5"
      {...getFormProps(form)}
    >
      <input type="hidden" name="intent" value="save" />
      <SaveOnEnter />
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
          <div className="grid grid-cols-1 gap-5">
            <EditGuard
              parts={partsOfVideo(video)}
              saved={{ ...saved, ...choicesOf(video.original) }}
            />
            <EditFields
              video={video}
              form={form}
              fields={fields}
              isSaving={isPending}
              zones={loaded.zones}
              pricing={hasChoice ? pricingOf(loaded.shop, loaded.currency, takesPayments) : null}
              stakes={loaded.stakes}
            />
          </div>
        </Card>
        <div className="grid grid-cols-1 gap-5">
          <Preview video={video} time={fields.time} />
          <SubmissionCard isSubmitted={loaded.isSubmitted} />
          <Link to={`/dashboard/stats?video=${video.id}`} className={buttonClass("secondary")}>
            <ChartColumn /> View Stats
          </Link>
          <ThumbnailChoices pictures={loaded.pictures} />
          <CommentsCard isOn={loaded.video.allowsComments} />
          <CaptionsCard fields={fields} languages={loaded.languages} present={loaded.captions} />
        </div>
      </div>
      {error && <Toast isError message={error} />}
    </Form>
  );
}

export default function EditContent() {
  return <EditScreen key={useLoaderData<typeof loader>().video.id} />;
}

export function ErrorBoundary() {
  return <LoadFailure fallback="Failed to fetch content data" />;
}
