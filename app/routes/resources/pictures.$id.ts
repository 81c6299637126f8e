import { viewerOrVisitor } from "#app/features/auth/viewer.server.ts";
import { readPicture } from "#app/features/pictures/files.server.ts";
import { PICTURE_NOT_FOUND } from "#app/features/pictures/picture.ts";
import { endpoint } from "#app/platform/api.server.ts";
import { orNotFound } from "#app/platform/responses.server.ts";

export const loader = endpoint("GET", async (args) => {
  const { viewer, db } = await viewerOrVisitor(args);
  const size = new URL(args.request.url).searchParams.has("preview") ? "preview" : "full";
  const picture = viewer && (await readPicture(db, args.params.id, size));

  return new Response(orNotFound(picture, PICTURE_NOT_FOUND), {
    // By cookie, so that the browser's copy is not shown to whoever uses it after a logout.
    headers: {
      "Content-Type": "image/webp",
      "Cache-Control": "private, max-age=86400",
      Vary: "Cookie",
    },
  });
});
export const action = loader;
