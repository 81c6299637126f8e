import { useEffect, useState, type RefObject } from "react";

const NEAR_THE_END_PX = 80;
/** Room for the end of what was already read. */
const ABOVE_UNREAD_PX = 64;

/** A list that has been scrolled already, by the viewer or by `autofocus`, stays where it is. */
function showFirstUnread(box: HTMLElement): void {
  const mark = box.querySelector("[data-unread]");
  if (!mark || box.scrollTop < 0) return;
  box.scrollTop =
    mark.getBoundingClientRect().top - box.getBoundingClientRect().top - ABOVE_UNREAD_PX;
}

/**
 * The list is laid out from its end, so CSS alone opens it there and adds older messages unseen.
 * But what grows below the text that someone is reading would push it up. This holds it still.
 * A chat with unread messages opens at the first of them.
 */
export function useSteadyScroll(scroller: RefObject<HTMLElement>): { isAtEnd: boolean } {
  const [isAtEnd, setIsAtEnd] = useState(true);

  useEffect(() => {
    const box = scroller.current;
    const content = box?.firstElementChild;
    if (!box || !content) return;

    const bottomOf = (element: Element): number => element.getBoundingClientRect().bottom;
    const fromEnd = (element: Element): number => bottomOf(content) - bottomOf(element);
    let anchor: { element: Element; fromEnd: number } | undefined;

    // Run on each scroll too, in case that comes between a change and the observer's report of it.
    const holdStill = (): void => {
      const grown = anchor?.element.isConnected ? fromEnd(anchor.element) - anchor.fromEnd : 0;
      const isNearEnd = box.scrollTop >= -NEAR_THE_END_PX;
      if (Math.abs(grown) >= 1 && !isNearEnd) box.scrollBy(0, -grown);
      setIsAtEnd(isNearEnd);

      const messages = [...content.querySelectorAll("[data-seq]")];
      const element = messages.findLast((message) => bottomOf(message) < bottomOf(box));
      anchor = element && { element, fromEnd: fromEnd(element) };
    };

    showFirstUnread(box);
    holdStill();
    const observer = new ResizeObserver(holdStill);
    observer.observe(content);
    box.addEventListener("scroll", holdStill, { passive: true });
    return () => {
      observer.disconnect();
      box.removeEventListener("scroll", holdStill);
    };
  }, [scroller]);

  return { isAtEnd };
}
