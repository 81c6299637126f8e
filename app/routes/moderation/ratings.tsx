import type { LoaderFunctionArgs } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import { Star } from "lucide-react";
import { UsernameLink } from "#app/features/moderation/components/username-link.tsx";
import { requireModerator } from "#app/features/moderation/moderator.server.ts";
import { listRatings } from "#app/features/ratings/ratings.server.ts";
import { formatCount } from "#app/lib/format.ts";
import { titled } from "#app/shell/site.ts";
import { Badge } from "#app/ui/badge.tsx";
import { Card } from "#app/ui/card.tsx";
import { EmptyState } from "#app/ui/empty-state.tsx";
import { Pager } from "#app/ui/pager.tsx";
import { Rows } from "#app/ui/rows.tsx";
import { Age } from "#app/ui/time.tsx";

export const meta = titled("Ratings");

export async function loader(args: LoaderFunctionArgs) {
  const { db, page } = await requireModerator(args);
  return listRatings(db, page);
}

export default function Ratings() {
  const { count, average, items, next } = useLoaderData<typeof loader>();
  return (
    <Card
      title="Ratings"
      description={average && `${average} out of 5, from ${formatCount(count, "rating")}.`}
    >
      <Rows items={items} empty={<EmptyState icon={Star} title="Nobody has rated the app yet" />}>
        {({ username, stars, feedback, createdAt }) => (
          <div className="min-w-0 text-sm">
            <p className="flex flex-wrap items-center gap-2 text-muted">
              <Badge>
                <Star /> {formatCount(stars, "star")}
              </Badge>
              <UsernameLink username={username} /> <Age time={createdAt} />
            </p>
            {feedback && (
              <p dir="auto" className="mt-2 typed">
                {feedback}
              </p>
            )}
          </div>
        )}
      </Rows>
      <Pager next={next} of="ratings" />
    </Card>
  );
}
