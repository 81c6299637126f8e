import type { LoaderFunctionArgs, MetaFunction } from "@remix-run/node";
import { useLoaderData, useLocation } from "@remix-run/react";
import { ComingSoonTiles, RoundAvatars } from "#app/features/discover/components/creator-tiles.tsx";
import { FeedBar } from "#app/features/discover/components/feed-bar.tsx";
import { LiveSection } from "#app/features/discover/components/live-section.tsx";
import { loadHome } from "#app/features/discover/queries.server.ts";
import { siteTags } from "#app/features/sharing/tags.ts";
import { FilterMenu } from "#app/features/videos/components/filter-menu.tsx";
import { VideoCard } from "#app/features/videos/components/video-card.tsx";
import { filterAt, headingOf, nothingFor } from "#app/features/videos/filter.ts";
import { dbFor } from "#app/platform/supabase.server.ts";
import { ErrorPage } from "#app/shell/error-page.tsx";
import { siteIn, useSite } from "#app/shell/site.ts";
import { Welcome } from "#app/shell/welcome.tsx";
import { Carousel } from "#app/ui/carousel.tsx";
import { Section } from "#app/ui/section.tsx";

export const meta: MetaFunction = ({ matches }) => [
  { title: "Home" },
  ...siteTags(siteIn(matches)),
];

export async function loader({ request }: LoaderFunctionArgs) {
  const filter = filterAt(request.url);
  return { filter, ...(await loadHome(await dbFor(null), filter)) };
}

export default function Home() {
  const { filter, videos, comingSoon, live, popular } = useLoaderData<typeof loader>();
  const { appName } = useSite();
  const { search } = useLocation();

  return (
    <div className="page-width pt-5 md:pt-8">
      <Welcome />
      <FeedBar appName={appName}>
        <FilterMenu />
      </FeedBar>
      <div className="grid grid-cols-1 gap-9 md:gap-11">
        <Section
          title={headingOf(filter)}
          more={`/videos${search}`}
          empty={videos.length === 0 && `${nothingFor(filter) ?? "No video is Public yet"}.`}
        >
          <Carousel key={search}>
            {videos.map((video, index) => (
              <li key={video.id} className="w-[82%] shrink-0 snap-start sm:w-[45%] lg:w-[30%]">
                <VideoCard
                  video={video}
                  sizes="(min-width: 640px) 380px, 80vw"
                  isEager={index < 3}
                />
              </li>
            ))}
          </Carousel>
        </Section>
        <Section
          title="Coming Soon"
          more="/creators/coming-soon"
          empty={comingSoon.length === 0 && "Nothing is announced yet."}
        >
          <ComingSoonTiles items={comingSoon} />
        </Section>
        <LiveSection loaded={live} />
        <Section
          title="Popular Creators"
          more="/creators"
          empty={popular.length === 0 && "Nobody has published yet."}
        >
          <RoundAvatars people={popular} />
        </Section>
      </div>
    </div>
  );
}

export function ErrorBoundary() {
  return <ErrorPage failure="Failed to load content" />;
}
