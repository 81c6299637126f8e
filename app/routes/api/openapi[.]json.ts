import { json } from "@remix-run/node";
import { SET_UP_CALLS } from "#app/features/auth/calls.server.ts";
import { WATCH_CALLS } from "#app/features/comments/calls.server.ts";
import { MESSAGE_CALLS } from "#app/features/messages/calls.server.ts";
import { USER_CALLS } from "#app/features/profiles/calls.server.ts";
import { OPEN_HEADERS } from "#app/features/sharing/publisher.server.ts";
import { VIDEO_CALLS } from "#app/features/videos/calls.server.ts";
import { endpoint } from "#app/platform/api.server.ts";
import { writeOpenApi } from "#app/platform/openapi.server.ts";
import { settings } from "#app/platform/settings.server.ts";
import { VERSION } from "#app/shell/version.server.ts";

const CALLS = {
  "Set-up": SET_UP_CALLS,
  Users: USER_CALLS,
  Videos: VIDEO_CALLS,
  Watching: WATCH_CALLS,
  Messages: MESSAGE_CALLS,
};

let document: object | undefined;

export const loader = endpoint("GET", () => {
  const { APP_NAME, SITE_URL } = settings();
  const about = { title: `${APP_NAME} API`, version: VERSION, url: `${SITE_URL}/api` };
  return json((document ??= writeOpenApi(about, CALLS)), { headers: OPEN_HEADERS });
});
export const action = loader;
