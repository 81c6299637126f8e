import { redirect } from "@remix-run/node";
import { findPlayFile } from "#app/features/playback/play-files.server.ts";
import { isRecalled, readPass } from "#app/features/videos/passes.server.ts";
import { NOT_FOUND } from "#app/features/videos/video.ts";
import { isUuid } from "#app/lib/ids.ts";
import { endpoint } from "#app/platform/api.server.ts";
import { errorResponse, orNotFound } from "#app/platform/responses.server.ts";
import { dbFor } from "#app/platform/supabase.server.ts";

export const loader = endpoint("GET", async ({ params: { id, pass: given = "", file = "" } }) => {
  const pass = readPass(given);
  if (!isUuid(id) || !pass || (await isRecalled(pass))) throw errorResponse(404, NOT_FOUND);

  const db = await dbFor(pass.viewerId);
  const found = orNotFound(
    await findPlayFile(db, { id, accessKey: pass.accessKey }, file),
    NOT_FOUND,
  );

  // No cookie is read, so a player on any site may ask.
  const headers = { "Access-Control-Allow-Origin": "*" };
  if ("redirectTo" in found) return redirect(found.redirectTo, { headers });
  return new Response(found.text, { headers: { ...headers, "Content-Type": found.type } });
});
export const action = loader;
