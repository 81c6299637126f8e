import { z } from "zod";
import type { Events, Wording, Wordings } from "#app/features/notifications/notification.ts";
import { profilePath } from "#app/features/profiles/paths.ts";
import { commentPath, editPath, watchPath } from "#app/features/videos/video.ts";
import { namesOf, ofOwnVideos, titleOf } from "./phrases.ts";

const reminderFacts = z.object({ wentLive: z.boolean() }).nullable();
const endFacts = z.object({ because: z.string() });

const manyOf = ({ count }: Events): string => count.toLocaleString("en");
const theirPage = ({ people: [person] }: Events): string => (person ? profilePath(person) : "/");
const videoPage = ({ video }: Events): string => (video ? watchPath(video.id) : "/");
const andMore = ({ count }: Events): string => (count === 1 ? "" : ` and ${count - 1} more`);

function ofComments(events: Events, once: string, often: string): Wording {
  const { count, people, video, commentId } = events;
  return {
    text: `${namesOf(people)} ${count === 1 ? once : often} on ${titleOf(events)}`,
    path: commentPath(video?.id ?? "", commentId ?? ""),
  };
}

export const ACTIVITY = {
  comment: (events) => ofComments(events, "commented", `left ${manyOf(events)} comments`),
  reply: (events) => ofComments(events, "replied to you", `left you ${manyOf(events)} replies`),
  mention: (events) => ofComments(events, "mentioned you", `mentioned you ${manyOf(events)} times`),
  follower: (events) => ({
    text: `${events.count > 2 ? `${manyOf(events)} people` : namesOf(events.people)} subscribed to you`,
    path: events.count === 1 ? theirPage(events) : "/dashboard/stats",
  }),
  newVideo: (events) => ({
    text: `${namesOf(events.people)} published ${titleOf(events)}${andMore(events)}`,
    path: events.count === 1 ? videoPage(events) : theirPage(events),
  }),
  reminder: (events) => ({
    text: reminderFacts.parse(events.facts)?.wentLive
      ? `${namesOf(events.people)} went live with ${titleOf(events)}`
      : `${titleOf(events)} by ${namesOf(events.people)} is out now`,
    path: videoPage(events),
  }),
  live: (events) => ({
    text: `${namesOf(events.people)} went live with ${titleOf(events)}${andMore(events)}`,
    path: videoPage(events),
  }),
  streamEnded: (events) => ({
    text: `Your stream ${titleOf(events)} has ended`,
    detail: endFacts.parse(events.facts).because,
    path: events.video ? editPath(events.video.id) : "/dashboard/content",
  }),
  videoReady: (events) => ({ ...ofOwnVideos(events, "is ready", "are ready"), isGoodNews: true }),
  videoFailed: (events) => ofOwnVideos(events, "failed to process", "failed to process"),
  videoDamaged: (events) => ofOwnVideos(events, "has a damaged picture", "have damaged pictures"),
  soundUnchanged: (events) =>
    ofOwnVideos(events, "could not be given its new sound", "could not be given their new sound"),
} satisfies Wordings;
