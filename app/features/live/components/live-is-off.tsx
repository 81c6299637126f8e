import { Radio } from "lucide-react";
import type { ReactElement } from "react";
import { EmptyState } from "#app/ui/empty-state.tsx";

export function LiveIsOff(): ReactElement {
  return (
    <EmptyState
      icon={Radio}
      heading="h1"
      title="Live streams are off on this site"
      text="They need MediaMTX. On your own computer, install MediaMTX, micromamba or Homebrew, and start the site again, without LIVE=0. On a server, the operator runs MediaMTX and names it in the MEDIAMTX settings, as docs/hosting/live-streams.md describes."
    />
  );
}
