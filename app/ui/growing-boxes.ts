import { useEffect } from "react";

/** Does what `field-sizing: content` asks, in a browser that lacks it. */
export function fitToText(box: HTMLTextAreaElement): void {
  const { parentElement: around } = box;
  if (!around || getComputedStyle(box).getPropertyValue("field-sizing") === "content") return;

  // What surrounds it keeps its height meanwhile, or the page would lose its scroll position.
  around.style.minHeight = `${around.offsetHeight}px`;
  box.style.height = "";
  const borders = box.offsetHeight - box.clientHeight;
  if (box.value) box.style.height = `${box.scrollHeight + borders}px`;
  around.style.minHeight = "";
}

function fitAll(): void {
  document
    .querySelectorAll<HTMLTextAreaElement>("textarea.field-sizing-content")
    .forEach(fitToText);
}

/** Fits every such box as it is typed in. A script that sets a box's text calls `fitToText`. */
export function useGrowingBoxes(): void {
  useEffect(() => {
    const listening = new AbortController();
    for (const event of ["input", "focusin", "resize"]) {
      window.addEventListener(event, fitAll, { signal: listening.signal });
    }
    fitAll();
    return () => listening.abort();
  }, []);
}
