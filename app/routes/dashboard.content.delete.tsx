import type { ActionFunctionArgs, LoaderFunctionArgs } from "@remix-run/node";
import { Form, Link, useLoaderData, type ClientActionFunctionArgs } from "@remix-run/react";
import { requireViewer } from "#app/features/auth/viewer.server.ts";
import { currentUploads } from "#app/features/uploads/store.ts";
import { countBuyers } from "#app/features/videos/audience.server.ts";
import { BuyersWarning } from "#app/features/videos/components/buyers-warning.tsx";
import { deleteVideos } from "#app/features/videos/delete-video.server.ts";
import { LIBRARY_PATH, selectionSchema } from "#app/features/videos/library.ts";
import { titlesOfOwnVideos } from "#app/features/videos/own-videos.server.ts";
import { NOT_FOUND } from "#app/features/videos/video.ts";
import { noFields } from "#app/lib/fields.ts";
import { formatCount } from "#app/lib/format.ts";
import { keepFormOnFailure } from "#app/platform/form-failures.ts";
import { readForm, submitForm } from "#app/platform/forms.server.ts";
import { errorResponse } from "#app/platform/responses.server.ts";
import { redirectWithToast } from "#app/platform/toast.server.ts";
import { LoadFailure } from "#app/shell/dashboard-failure.tsx";
import { titled } from "#app/shell/site.ts";
import { Button, buttonClass } from "#app/ui/button.tsx";
import { Card } from "#app/ui/card.tsx";
import { Toast } from "#app/ui/toast.tsx";
import { useZodForm } from "#app/ui/use-zod-form.ts";

export { unlessFormRejected as shouldRevalidate } from "#app/platform/form-failures.ts";

export const meta = titled("Delete Content");

export async function loader(args: LoaderFunctionArgs) {
  const { viewer, db } = await requireViewer(args);
  const named = new URL(args.request.url).searchParams.getAll("videos");
  const ids = selectionSchema.safeParse({ videos: named }).data?.videos;
  const videos = ids ? await titlesOfOwnVideos(db, viewer.id, ids) : [];
  if (videos.length === 0) throw errorResponse(404, NOT_FOUND);
  return {
    videos,
    buyers: await countBuyers(
      db,
      videos.map(({ id }) => id),
    ),
  };
}

export async function action(args: ActionFunctionArgs) {
  const { db } = await requireViewer(args);
  return submitForm(await readForm(args.request, 0, { name: "videos" }), selectionSchema, {
    perform: ({ videos }) => deleteVideos(db, videos),
    respond: (count) => redirectWithToast(LIBRARY_PATH, `${formatCount(count, "video")} deleted`),
  });
}

export async function clientAction(args: ClientActionFunctionArgs) {
  const ids = (await args.request.clone().formData()).getAll("videos");
  const underWay = currentUploads().filter(({ videoId }) => videoId && ids.includes(videoId));
  await Promise.all(underWay.map((upload) => upload.stop()));
  return keepFormOnFailure("Failed to delete content")(args);
}

export default function ConfirmDeletion() {
  const { videos, buyers } = useLoaderData<typeof loader>();
  const { isPending, error } = useZodForm(noFields);
  const counted = formatCount(videos.length, "video");

  return (
    <div className="max-w-lg">
      <Card
        heading="h1"
        title={`Delete ${counted}?`}
        description="Files, captions and comments go too. This cannot be undone."
      >
        <BuyersWarning buyers={buyers} />
        <Form method="post" replace>
          <ul className="divide-y rounded-xl border bg-page text-sm font-medium">
            {videos.map(({ id, title }) => (
              <li key={id} className="truncate px-3.5 py-3">
                <input type="hidden" name="videos" value={id} />
                {title}
              </li>
            ))}
          </ul>
          <div className="mt-6 flex flex-wrap gap-3">
            <Button look="danger" busy={isPending && "Deleting..."}>
              Delete {counted}
            </Button>
            <Link to={LIBRARY_PATH} className={buttonClass("secondary")}>
              Cancel
            </Link>
          </div>
          {error && <Toast isError message={error} />}
        </Form>
      </Card>
    </div>
  );
}

export function ErrorBoundary() {
  return <LoadFailure fallback="Failed to delete content" />;
}
