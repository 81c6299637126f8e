// What search engines and link previews read. A route adds these to its `meta`, after its title.
import type { MetaDescriptor } from "@remix-run/react";
import type { Person } from "#app/features/auth/person.server.ts";
import type { Video } from "#app/features/videos/video.ts";
import { truncate } from "#app/lib/text.ts";
import { creatorUrl, embedSize, embedUrl, feedUrl, watchUrl, type Publisher } from "./links.ts";

const MAX_SUMMARY = 200;
const NO_INDEX = { name: "robots", content: "noindex" };

interface Preview {
  type: string;
  url: string;
  title: string;
  description: string;
  image?: string | null;
}

function summarise(text: string): string {
  const line = text.replace(/\s+/g, " ");
  return line.length > MAX_SUMMARY ? `${truncate(line, MAX_SUMMARY - 1).trimEnd()}…` : line;
}

function tagsOf(key: "name" | "property", prefix: string, values: object): MetaDescriptor[] {
  return Object.entries(values).map(([name, value]) => ({
    [key]: `${prefix}:${name}`,
    content: String(value),
  }));
}

function previewTags(preview: Preview, { appName, siteUrl }: Publisher): MetaDescriptor[] {
  const description = summarise(preview.description);
  const image = preview.image ?? `${siteUrl}/icon-512.png`;
  return [
    { name: "description", content: description },
    { tagName: "link", rel: "canonical", href: preview.url },
    ...tagsOf("property", "og", { site_name: appName, ...preview, description, image }),
  ];
}

function alternate(type: string, href: string, title: string): MetaDescriptor {
  return { tagName: "link", rel: "alternate", type, href, title };
}

function feedLink(creator: Person, { siteUrl }: Publisher): MetaDescriptor {
  return alternate("application/rss+xml", feedUrl(siteUrl, creator), creator.fullName);
}

export function siteTags(site: Publisher): MetaDescriptor[] {
  const { appName: title, siteUrl } = site;
  const description = `Watch videos, follow their creators and publish your own on ${title}.`;
  return [
    ...previewTags({ type: "website", url: `${siteUrl}/`, title, description }, site),
    { name: "twitter:card", content: "summary" },
  ];
}

export function creatorTags(creator: Person, site: Publisher): MetaDescriptor[] {
  const { fullName, username } = creator;
  const preview = {
    type: "profile",
    url: creatorUrl(site.siteUrl, creator),
    title: `${fullName} (@${username})`,
    description: creator.description || `Videos by ${fullName} on ${site.appName}.`,
    image: creator.avatarUrl,
  };
  return [
    ...previewTags(preview, site),
    { property: "profile:username", content: username },
    { name: "twitter:card", content: "summary" },
    feedLink(creator, site),
  ];
}

/** A video that only its creator can watch gets no preview, even on their own screen. */
export function videoTags(video: Video, site: Publisher): MetaDescriptor[] {
  const { id, title, creator, visibility } = video;
  if (visibility === "Private" || !["ready", "streaming"].includes(video.status)) return [NO_INDEX];

  const url = watchUrl(site.siteUrl, id);
  const player = embedUrl(site.siteUrl, id);
  const { width, height } = embedSize(video);
  const description = video.description || `A video by ${creator.fullName} on ${site.appName}.`;
  const image = video.thumbnail?.src;
  const oEmbedUrl = `${site.siteUrl}/oembed?${new URLSearchParams({ url })}`;

  return [
    ...(visibility === "Public" ? [] : [NO_INDEX]),
    ...previewTags({ type: "video.other", url, title, description, image }, site),
    { property: "og:video", content: player },
    ...tagsOf("property", "og:video", { type: "text/html", width, height }),
    ...tagsOf("name", "twitter", { card: "player", title, player }),
    ...tagsOf("name", "twitter:player", { width, height }),
    alternate("application/json+oembed", oEmbedUrl, title),
    feedLink(creator, site),
  ];
}
