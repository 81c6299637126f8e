import { useBlocker } from "@remix-run/react";
import { useEffect, useRef } from "react";

const QUESTION = "You have changes that are not saved. Leave without them?";

/** The `state` of a navigation away from something that is gone, and so cannot be saved. */
export const NOTHING_TO_SAVE = "nothing-to-save";

/** Gives its form while that has unsaved changes. */
type Check = () => HTMLFormElement | undefined;

// The router heeds one blocker only, so each asks about every form of the page.
const checks = new Set<{ current: Check }>();

function unsavedForms(): HTMLFormElement[] {
  return [...checks].flatMap(({ current }) => current() ?? []);
}

/** For a script that is about to close the forms in `area`. It asks if they hold typing. */
export function mayDropTyping(area: Element | null): boolean {
  const boxes = [...(area?.querySelectorAll("textarea") ?? [])];
  const isLosing =
    boxes.some((box) => box.value !== box.defaultValue) ||
    unsavedForms().some((form) => area?.contains(form));
  return !isLosing || window.confirm(QUESTION);
}

const pageOf = ({ pathname, search }: Pick<URL, "pathname" | "search">) => pathname + search;

/** Asks before a link, Back, a reload or closing the tab would drop unsaved changes. */
export function useLeavePrompt(findUnsaved: Check): void {
  const check = useRef(findUnsaved);
  useEffect(() => void (check.current = findUnsaved));

  useEffect(() => {
    function ask(event: BeforeUnloadEvent): void {
      if (check.current()) event.preventDefault();
    }
    checks.add(check);
    window.addEventListener("beforeunload", ask);
    return () => {
      checks.delete(check);
      window.removeEventListener("beforeunload", ask);
    };
  }, []);

  const blocker = useBlocker(({ currentLocation, nextLocation }) => {
    const next = pageOf(nextLocation);
    if (next === pageOf(currentLocation) || nextLocation.state === NOTHING_TO_SAVE) return false;
    // Going to a form's own action is saving it.
    const isLosing = unsavedForms().some((form) => pageOf(new URL(form.action)) !== next);
    return isLosing && !window.confirm(QUESTION);
  });
  useEffect(() => blocker.reset?.(), [blocker]);
}
