import { viewerResource } from "#app/features/auth/resource.server.ts";
import {
  beginUploadOnce,
  cancelUpload,
  finishUpload,
} from "#app/features/uploads/reservations.server.ts";
import { uploadStepSchema } from "#app/features/uploads/schema.ts";
import { setAudience } from "#app/features/videos/audience.server.ts";
import { readJson } from "#app/platform/api.server.ts";

export const action = viewerResource("POST", async ({ request, db }) => {
  const asked = await readJson(request, uploadStepSchema);
  switch (asked.step) {
    case "begin":
      return beginUploadOnce(request, db, asked);
    case "audience":
      return setAudience(db, [asked.videoId], asked);
    case "finish":
      return finishUpload(db, asked.videoId);
    case "cancel":
      return cancelUpload(db, asked.videoId);
  }
});
export const loader = action;
