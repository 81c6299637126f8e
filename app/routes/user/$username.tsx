import {
  redirect,
  type ActionFunctionArgs,
  type LoaderFunctionArgs,
  type MetaFunction,
} from "@remix-run/node";
import { Link, useLoaderData } from "@remix-run/react";
import { Ban, Clapperboard } from "lucide-react";
import { LoginLink } from "#app/features/auth/components/login-link.tsx";
import { requireViewer, viewerOrVisitor } from "#app/features/auth/viewer.server.ts";
import { JoinLink } from "#app/features/billing/components/join-link.tsx";
import { TierCards } from "#app/features/billing/components/tier-card.tsx";
import { listTiersOnSale } from "#app/features/billing/tiers.server.ts";
import { blockAction } from "#app/features/blocks/blocks.server.ts";
import { UnblockButton } from "#app/features/blocks/components/block-button.tsx";
import { StartChatButton } from "#app/features/messages/components/start-chat.tsx";
import { BlockLink } from "#app/features/profiles/components/block-link.tsx";
import { CreatorHeader } from "#app/features/profiles/components/creator-header.tsx";
import { ReportLink } from "#app/features/profiles/components/report-link.tsx";
import type { Creator } from "#app/features/profiles/creators.server.ts";
import { bookingPath, joinPath, profilePath, reportPath } from "#app/features/profiles/paths.ts";
import { creatorTags } from "#app/features/sharing/tags.ts";
import { FollowButton } from "#app/features/follows/components/follow-button.tsx";
import { followAction } from "#app/features/follows/follows.server.ts";
import { reminderSchema, setReminder } from "#app/features/videos/announcements.server.ts";
import { Announcements } from "#app/features/videos/components/announcements.tsx";
import { FilterMenu } from "#app/features/videos/components/filter-menu.tsx";
import { OnAirLink } from "#app/features/videos/components/on-air-link.tsx";
import { RichText } from "#app/features/videos/components/rich-text.tsx";
import { VideoCard } from "#app/features/videos/components/video-card.tsx";
import { filterAt, nothingFor } from "#app/features/videos/filter.ts";
import { mentionedByProfile } from "#app/features/videos/mentions.server.ts";
import { VIDEOS_A_PAGE, findChannel } from "#app/features/videos/queries.server.ts";
import { toRichText } from "#app/features/videos/rich-text.server.ts";
import { pageAt } from "#app/lib/paging.ts";
import { keepFormOnFailure } from "#app/platform/form-failures.ts";
import { readForm, stayOnPage, submitForm } from "#app/platform/forms.server.ts";
import { orNotFound } from "#app/platform/responses.server.ts";
import { ErrorPage } from "#app/shell/error-page.tsx";
import { siteIn, useSite } from "#app/shell/site.ts";
import { buttonClass } from "#app/ui/button.tsx";
import { EmptyState } from "#app/ui/empty-state.tsx";
import { Pager } from "#app/ui/pager.tsx";
import { Section } from "#app/ui/section.tsx";

export { unlessFormRejected as shouldRevalidate } from "#app/platform/form-failures.ts";

export const meta: MetaFunction<typeof loader> = ({ data, matches }) => {
  if (!data) return [{ title: "User not found" }];
  const { creator } = data;
  return [
    { title: `${creator.fullName} (@${creator.username})` },
    ...creatorTags(creator, siteIn(matches)),
  ];
};

export async function loader(args: LoaderFunctionArgs) {
  const [{ url }, name] = [args.request, args.params.username ?? ""];
  const { db } = await viewerOrVisitor(args);
  const filter = filterAt(url);
  const channel = orNotFound(
    await findChannel(db, name, pageAt(url, VIDEOS_A_PAGE), filter),
    "User not found",
  );

  const { creator } = channel;
  // Not a permanent redirect: they may go back to this name.
  if (creator.username !== name.toLowerCase())
    throw redirect(profilePath(creator) + new URL(url).search);
  const canJoin = creator.hasTiers && !creator.isJoined && !creator.isBlocked;
  const tiers = canJoin ? await listTiersOnSale(db, creator.id) : [];
  const description = toRichText(creator.description, await mentionedByProfile(db, creator));
  return { ...channel, tiers, filter, description };
}

export async function action(args: ActionFunctionArgs) {
  const { db } = await requireViewer(args);
  const form = await readForm(args.request);
  if (form.get("intent") === "block") return blockAction(db, form, args.request);
  if (form.get("intent") !== "remind") return followAction(db, form, args.request);
  return submitForm(form, reminderSchema, {
    perform: (reminder) => setReminder(db, reminder),
    respond: () => stayOnPage(args.request),
  });
}

export const clientAction = keepFormOnFailure("Failed to save that");

function Buttons({ creator }: { creator: Creator }) {
  const { viewer } = useSite();
  const className = buttonClass("secondary");
  if (viewer?.id === creator.id) {
    return (
      <Link to="/dashboard/profile" className={className}>
        Edit Profile
      </Link>
    );
  }
  const flag = (
    <div className="top-3 right-2 max-sm:absolute">
      <ReportLink to={reportPath("person", creator.id)} label="Report or block" />
    </div>
  );
  if (creator.isBlocked) {
    return (
      <>
        <p className="flex w-full items-center gap-2 text-sm font-medium max-md:justify-center">
          <Ban className="size-4 text-danger" /> You have blocked this person.
        </p>
        <UnblockButton id={creator.id} fullName={creator.fullName} />
        <BlockLink person={creator} className={buttonClass("quiet")}>
          About This Block
        </BlockLink>
        {flag}
      </>
    );
  }
  return (
    <>
      <FollowButton creator={creator} viewer={viewer} />
      <JoinLink creator={creator} />
      {viewer ? (
        <StartChatButton username={creator.username} className={className}>
          Message
        </StartChatButton>
      ) : (
        <LoginLink className={className}>Message</LoginLink>
      )}
      <Link to={bookingPath(creator)} className={className}>
        Schedule Call
      </Link>
      {flag}
    </>
  );
}

export default function CreatorPage() {
  const { creator, description, onAir, announcements, videos, tiers, filter } =
    useLoaderData<typeof loader>();
  const { viewer, currency } = useSite();
  return (
    <div className="relative mx-auto grid max-w-4xl grid-cols-1 gap-8 px-4 pt-8 md:px-8 md:pt-12">
      <CreatorHeader creator={creator}>
        {description.length > 0 && (
          <div className="mt-3 text-sm text-muted">
            <RichText pieces={description} />
          </div>
        )}
        <div className="mt-5 flex flex-wrap gap-2 max-md:justify-center max-sm:[&_:is(a,button).px-5]:px-3.5">
          <Buttons creator={creator} />
        </div>
      </CreatorHeader>
      {onAir && <OnAirLink stream={onAir} />}
      {announcements.length > 0 && (
        <Section title="Coming Soon">
          <Announcements announcements={announcements} creator={creator} viewer={viewer} />
        </Section>
      )}
      <section>
        <header className="mb-4 flex items-center justify-between">
          <h2 className="text-lg font-bold tracking-tight md:text-xl">Videos</h2>
          <FilterMenu />
        </header>
        {videos.items.length === 0 && (
          <EmptyState icon={Clapperboard} title={nothingFor(filter) ?? "This user has no videos"} />
        )}
        <ul className="grid grid-cols-2 gap-x-4 gap-y-7 md:gap-x-5">
          {videos.items.map((video, index) => (
            <li key={video.id}>
              <VideoCard
                video={video}
                sizes="(min-width: 896px) 410px, 50vw"
                isEager={index < 4}
                withoutCreator
              />
            </li>
          ))}
        </ul>
        <Pager next={videos.next} of="videos" isRanked={filter.sort !== "newest"} />
      </section>
      {currency && tiers.length > 0 && (
        <Section title="Memberships">
          <TierCards tiers={tiers} currency={currency}>
            {({ name }) =>
              viewer?.id !== creator.id && (
                <Link
                  to={joinPath(creator)}
                  aria-label={`Choose ${name}`}
                  className={buttonClass("secondary")}
                >
                  Choose
                </Link>
              )
            }
          </TierCards>
        </Section>
      )}
    </div>
  );
}

export function ErrorBoundary() {
  return <ErrorPage failure="Failed to load user profile" />;
}
