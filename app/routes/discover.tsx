import { json, type ActionFunctionArgs, type LoaderFunctionArgs } from "@remix-run/node";
import { Form, Link, useLoaderData } from "@remix-run/react";
import { Search } from "lucide-react";
import { requireViewer, viewerOrVisitor } from "#app/features/auth/viewer.server.ts";
import { FeedBar } from "#app/features/discover/components/feed-bar.tsx";
import { AllHits, PeopleHits } from "#app/features/discover/components/search-hits.tsx";
import { Topics } from "#app/features/discover/components/topics.tsx";
import { loadTrending, type Trending } from "#app/features/discover/queries.server.ts";
import { searchEverythingAt } from "#app/features/discover/search.server.ts";
import { CREATORS_A_PAGE, listPopularCreators } from "#app/features/profiles/creators.server.ts";
import { searchAt } from "#app/features/profiles/search.server.ts";
import { PopularCreators } from "#app/features/follows/components/creator-list.tsx";
import { followAction } from "#app/features/follows/follows.server.ts";
import { VideoGrid } from "#app/features/videos/components/video-grid.tsx";
import { VIDEOS_A_PAGE, listVideos } from "#app/features/videos/queries.server.ts";
import type { VideoSummary } from "#app/features/videos/video.ts";
import { pageAt } from "#app/lib/paging.ts";
import { keepFormOnFailure } from "#app/platform/form-failures.ts";
import { readForm } from "#app/platform/forms.server.ts";
import { refusalInit } from "#app/platform/responses.server.ts";
import { ErrorPage } from "#app/shell/error-page.tsx";
import { titled, useSite } from "#app/shell/site.ts";
import { Alert } from "#app/ui/alert.tsx";
import { Pager } from "#app/ui/pager.tsx";
import { Section } from "#app/ui/section.tsx";

export { unlessFormRejected as shouldRevalidate } from "#app/platform/form-failures.ts";

const NEWEST_SHOWN = 6;
const PEOPLE_SHOWN = 3;

export const meta = titled("Discover");

export async function loader(args: LoaderFunctionArgs) {
  const { url } = args.request;
  const asked = new URL(url).searchParams;
  const screen = {
    query: asked.get("query")?.trim() ?? "",
    isPeople: asked.get("tab") === "people",
  };
  const { clientAddress } = args.context;

  if (screen.query) {
    // One more person than is shown tells the page that there are more.
    const { found } = screen.isPeople
      ? await searchAt(url, clientAddress)
      : await searchEverythingAt(url, PEOPLE_SHOWN + 1, clientAddress);
    return json({ ...screen, found }, found.ok ? {} : refusalInit(found));
  }
  const { db } = await viewerOrVisitor(args);
  if (screen.isPeople) {
    return json({
      ...screen,
      creators: await listPopularCreators(db, pageAt(url, CREATORS_A_PAGE)),
    });
  }
  const trending = await loadTrending(db, pageAt(url, VIDEOS_A_PAGE));
  // A young site has little that is trending.
  const isThin = trending.videos.items.length < NEWEST_SHOWN && !asked.has("cursor");
  const newest = isThin ? (await listVideos(db, { size: NEWEST_SHOWN })).items : [];
  return json({ ...screen, trending: { ...trending, newest } });
}

export async function action(args: ActionFunctionArgs) {
  const { db } = await requireViewer(args);
  return followAction(db, await readForm(args.request), args.request);
}

export const clientAction = keepFormOnFailure("Failed to change the subscription");

function discoverPath(query: string, isPeople: boolean) {
  const search = new URLSearchParams({
    ...(query && { query }),
    ...(isPeople && { tab: "people" }),
  });
  return query || isPeople ? `/discover?${search}` : "/discover";
}

function SearchAndTabs({ query, isPeople }: { query: string; isPeople: boolean }) {
  return (
    <div className="mb-6 grid gap-2 border-b md:grid-flow-col md:grid-cols-[auto_minmax(0,28rem)] md:items-end md:justify-between">
      <Form role="search" className="relative md:order-last md:mb-2.5">
        <Search className="pointer-events-none absolute top-1/2 left-4 size-4 -translate-y-1/2 text-muted" />
        <input
          key={query}
          type="search"
          name="query"
          defaultValue={query}
          maxLength={100}
          aria-label="Search topics, people and videos"
          placeholder="Search topics, people, or resources..."
          autoComplete="off"
          className="input rounded-full! bg-surface! pl-11!"
        />
        {isPeople && <input type="hidden" name="tab" value="people" />}
      </Form>
      <nav aria-label="Discover" className="flex gap-6">
        {[query ? "Top results" : "Trending", "People"].map((label, index) => (
          <Link
            key={index}
            to={discoverPath(query, index === 1)}
            aria-current={isPeople === (index === 1) ? "page" : undefined}
            className="-mb-px border-b-2 border-transparent py-3 font-semibold text-muted hover:text-ink aria-[current]:border-link aria-[current]:text-ink"
          >
            {label}
          </Link>
        ))}
      </nav>
    </div>
  );
}

function TrendingTab({ topics, videos, newest }: Trending & { newest: VideoSummary[] }) {
  return (
    <>
      <Section title="Topics" empty={topics.length === 0 && "No video has a #hashtag yet."}>
        <Topics topics={topics} />
      </Section>
      <Section
        title="Trending this week"
        empty={
          videos.items.length === 0 && "Nothing has been watched or liked in the last seven days."
        }
      >
        <VideoGrid videos={videos.items} />
        <Pager next={videos.next} of="videos" isRanked />
      </Section>
      {newest.length > 0 && (
        <Section title="Newest videos" more="/videos">
          <VideoGrid videos={newest} />
        </Section>
      )}
    </>
  );
}

function Tab() {
  const loaded = useLoaderData<typeof loader>();
  const { viewer } = useSite();
  if ("trending" in loaded) return <TrendingTab {...loaded.trending} />;
  if ("creators" in loaded) return <PopularCreators creators={loaded.creators} viewer={viewer} />;

  const { found, query } = loaded;
  if (!found.ok) return <Alert title="Failed to search">{found.message}</Alert>;
  if (Array.isArray(found.value)) return <PeopleHits people={found.value} />;
  return (
    <AllHits found={found.value} query={query} peopleShown={PEOPLE_SHOWN} nothing="Nothing found" />
  );
}

export default function Discover() {
  const { query, isPeople } = useLoaderData<typeof loader>();
  return (
    <div className="page-width pt-5 md:pt-8">
      <h1 className="sr-only">Discover</h1>
      <FeedBar appName={useSite().appName} />
      <SearchAndTabs query={query} isPeople={isPeople} />
      <div className="grid grid-cols-1 gap-9">
        <Tab />
      </div>
    </div>
  );
}

export function ErrorBoundary() {
  return <ErrorPage failure="Failed to load content" />;
}
