import { redirect } from "@remix-run/node";
import { VIDEOS_A_FEED, writeFeed } from "#app/features/sharing/feed.server.ts";
import { feedUrl } from "#app/features/sharing/links.ts";
import { OPEN_HEADERS, publisher } from "#app/features/sharing/publisher.server.ts";
import { xmlResponse } from "#app/features/sharing/xml.ts";
import { endpoint } from "#app/platform/api.server.ts";
import { orNotFound } from "#app/platform/responses.server.ts";
import { dbFor } from "#app/platform/supabase.server.ts";
import { findChannel } from "#app/screens/channel/query.server.ts";

export const loader = endpoint("GET", async ({ params: { username = "" } }) => {
  const db = await dbFor(null);
  const found = await findChannel(db, username, { size: VIDEOS_A_FEED });
  const channel = orNotFound(found, "User not found");

  // Permanent, so that a reader replaces the address that it keeps.
  if (channel.creator.username !== username) {
    return redirect(feedUrl(publisher().siteUrl, channel.creator), 301);
  }
  return xmlResponse(await writeFeed(db, channel), "application/rss+xml", OPEN_HEADERS);
});
export const action = loader;
