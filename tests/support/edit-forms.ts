import type { Browser } from "./browser.ts";
import type { Fields } from "./site.ts";

/**
 * Opens a page's edit form, as a tab that then stays open. Gives what sends it with these changes.
 * A page that comes back with the form takes the tab's place.
 */
export async function openForm(browser: Browser, path: string, hidden: Fields = {}) {
  let loaded = (await browser.get(path)).valueOf("loaded");
  const shown = JSON.parse(loaded);

  return async (changes: Record<string, string | boolean | Blob> = {}) => {
    const fields = Object.entries({ ...shown, ...changes })
      .filter(([, value]) => value !== false)
      .map(([name, value]) => [name, value === true ? "on" : value]);
    const page = await browser.post(path, { ...hidden, loaded, ...Object.fromEntries(fields) });
    loaded = page.valueOf("loaded") || loaded;
    return page;
  };
}

export const openVideoForm = (browser: Browser, id: string) =>
  openForm(browser, `/dashboard/content/${id}`, { intent: "save" });

/** What a `SideButton` adds to its form. */
export const side = (fields: Record<string, string>) => ({ side: JSON.stringify(fields) });
