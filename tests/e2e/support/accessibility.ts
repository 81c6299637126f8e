import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { visit } from "./fixtures.ts";

const AXE = readFileSync(new URL(import.meta.resolve("axe-core/axe.min.js")), "utf8");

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

/** Axe's own adapter loads it twice a page, and carries every passed check out of the browser. */
export async function violationsIn(page: Page, selector?: string): Promise<string[]> {
  await page.evaluate(AXE);
  return page.evaluate(async (selector) => {
    const { violations } = await window["axe"].run(selector ?? document, {
      resultTypes: ["violations"],
    });
    return violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`);
  }, selector);
}

export async function expectSound(page: Page, path: string) {
  await visit(page, path);
  expect.soft(await violationsIn(page), path).toEqual([]);
  const overflow = await page.evaluate(
    () => document.documentElement.scrollWidth - window.innerWidth,
  );
  expect.soft(overflow, `${path} scrolls sideways`).toBeLessThanOrEqual(0);
}
