import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";
import { visit } from "./fixtures.ts";

export const isFocused = (element: Element) => element === document.activeElement;

/** Runs in the page. The ring may be on the control or on what surrounds it. The player draws its own. */
export function unmarkedFocus() {
  const focused = document.activeElement;
  const hasRing = (element: Element | null) =>
    element && getComputedStyle(element).outlineStyle !== "none";
  const around = [
    focused,
    focused.parentElement,
    focused.closest("label"),
    focused.nextElementSibling,
  ];
  const isMarked = focused.closest("media-controller") || around.some(hasRing);
  return isMarked ? [] : [focused.outerHTML.slice(0, 120)];
}

export async function expectSound(page: Page, path: string) {
  await visit(page, path);
  // The newer mode opens a second tab for each page, for the sake of frames, and there are none.
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  expect
    .soft(
      violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`),
      path,
    )
    .toEqual([]);
  const overflow = await page.evaluate(
    () => document.documentElement.scrollWidth - window.innerWidth,
  );
  expect.soft(overflow, `${path} scrolls sideways`).toBeLessThanOrEqual(0);
}
