import { Scripts } from "@remix-run/react";
import type { ReactElement } from "react";

const LONGEST_WAIT_MS = 1000;

// It leaves the page just as <Scripts> alone would have, which is what React expects to find.
const RELEASE = `{
  const script = document.currentScript, held = script.previousSibling;
  const release = () => {
    delete document.documentElement.dataset.awaitsFrame;
    script.remove();
    held.replaceWith(document.importNode(held.content, true));
  };
  document.querySelector("video[autoplay]")?.requestVideoFrameCallback?.(release) ?? release();
  setTimeout(release, ${LONGEST_WAIT_MS});
}`;

/** The page's scripts, held back until its video has shown a frame, so that they do not delay it. */
export function HeldScripts({ nonce }: { nonce?: string }): ReactElement {
  if (!import.meta.env.SSR) return <Scripts />;
  return (
    <>
      <template>
        <Scripts nonce={nonce} />
      </template>
      <script nonce={nonce} dangerouslySetInnerHTML={{ __html: RELEASE }} />
    </>
  );
}
