import { useRef, type ReactElement } from "react";
import type { OnAir } from "#app/features/videos/on-air.server.ts";
import { fetchResource, isSiteSilent } from "#app/platform/site-calls.client.ts";
import { useFollowed } from "#app/platform/use-followed.ts";
import { Section } from "#app/ui/section.tsx";
import { LiveTiles } from "./creator-tiles.tsx";

function isInView(element: Element | null): boolean {
  const box = element?.getBoundingClientRect();
  return box !== undefined && box.bottom > 0 && box.top < innerHeight;
}

/** It keeps itself true while it is in view. Visitors have no connection to Realtime, so it asks. */
export function LiveSection({ loaded }: { loaded: OnAir[] }): ReactElement {
  const place = useRef<HTMLDivElement>(null);
  const items = useFollowed(loaded, {
    ask: async () =>
      isInView(place.current) &&
      ((await fetchResource<OnAir[]>("streams")) ?? (isSiteSilent() && [])),
    everyMs: 3000,
  });

  return (
    <div ref={place} className="min-w-0">
      <Section
        title="Creators on Live"
        more="/live"
        empty={items.length === 0 && "Nobody is live right now."}
      >
        <LiveTiles items={items} />
      </Section>
    </div>
  );
}
