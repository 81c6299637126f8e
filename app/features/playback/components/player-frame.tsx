import { VolumeX } from "lucide-react";
import { useEffect, useState, type CSSProperties, type ReactElement, type ReactNode } from "react";

/** A module that comes after the page. If it never does, the browser's own controls stay. */
export function useLazy<Module>(load: () => Promise<Module>): Module | undefined {
  const [loaded, setLoaded] = useState<Module>();
  useEffect(() => void load().then(setLoaded, () => undefined), [load]);
  return loaded;
}

function unmute(element: HTMLVideoElement): void {
  element.muted = false;
}

interface Props {
  /** Width over height. */
  shape: number;
  /** In seconds. The clock shows it while the <video> has none, as between two sources. */
  duration?: number;
  /** The <video>, while the browser will play it only in silence. */
  silenced: HTMLVideoElement | null;
  children: ReactNode;
}

/** <media-controller> means nothing to the browser until its script comes. */
export function PlayerFrame({ shape, duration, silenced, children }: Props): ReactElement {
  const style = { "--shape": Math.min(shape, 16 / 9) } as CSSProperties;
  return (
    <media-controller class="player" style={style} nomutedpref="" defaultduration={duration}>
      {children}
      {silenced && (
        <button
          slot="top-chrome"
          onClick={() => unmute(silenced)}
          className="absolute top-3 left-3 flex h-10 items-center gap-2 rounded-full bg-black/75 px-4 text-sm font-medium text-white"
          {...{ noautohide: "" }}
        >
          <VolumeX className="size-4" /> Turn sound on
        </button>
      )}
    </media-controller>
  );
}
