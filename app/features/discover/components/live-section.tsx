import { useMemo, useRef, type ReactElement } from "react";
import type { OnAir } from "#app/features/videos/on-air.server.ts";
import { useOnAir } from "#app/features/videos/use-on-air.ts";
import { Section } from "#app/ui/section.tsx";
import { LiveTiles } from "./creator-tiles.tsx";

function isInView(element: Element | null): boolean {
  const box = element?.getBoundingClientRect();
  return box !== undefined && box.bottom > 0 && box.top < innerHeight;
}

/** It keeps itself true while it is in view. */
export function LiveSection({ loaded }: { loaded: OnAir[] }): ReactElement {
  const place = useRef<HTMLDivElement>(null);
  const page = useMemo(() => ({ items: loaded, next: null }), [loaded]);
  const { items } = useOnAir(page, { size: 3, isWanted: () => isInView(place.current) });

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
