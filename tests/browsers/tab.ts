import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { By, type WebDriver, type WebElement } from "selenium-webdriver";
import { expect, vi } from "vitest";
import { site } from "#tests/support/site.ts";
import type { Size } from "./drivers.ts";

export const SIZES = { phone: { width: 390, height: 844 }, desktop: { width: 1280, height: 900 } };

const eventually = <Value>(attempt: () => Promise<Value>) =>
  vi.waitFor(attempt, { timeout: 30_000, interval: 200 });

/** Runs in the page. */
function isReactReady() {
  return Object.keys(document.querySelector("main") ?? {}).some((key) => key.startsWith("__react"));
}

/** Runs in the page. Waits for the pictures in view, and for a panel to slide in. */
async function settle() {
  await new Promise((resolve) => setTimeout(resolve, 300));
  const isInView = (image: Element) => image.getBoundingClientRect().top < innerHeight;
  const pictures = [...document.images].filter(isInView).map((image) => image.decode());
  const longEnough = new Promise((resolve) => setTimeout(resolve, 2000));
  await Promise.race([Promise.allSettled(pictures), longEnough]);
}

/** What a person does in a browser. Each step waits for the page to allow it. */
export class Tab {
  readonly #name: string;
  readonly #driver: WebDriver;
  readonly resize: (size: Size) => Promise<void>;

  constructor(name: string, browser: { driver: WebDriver; resize: Tab["resize"] }) {
    this.#name = name;
    this.#driver = browser.driver;
    this.resize = browser.resize;
  }

  run<Value>(script: (...args: never[]) => Value, ...args: unknown[]): Promise<Value> {
    return this.#driver.executeScript(script, ...args);
  }

  async visit(path: string) {
    await this.#driver.get(site.url(path));
    await expect.poll(() => this.run(isReactReady), { message: `${path} hydrates` }).toBe(true);
  }

  /** Takes over a session, or ends the one that it has. */
  async setCookies(cookies: Map<string, string>) {
    await this.#driver.get(site.url("/robots.txt"));
    await this.#driver.manage().deleteAllCookies();
    for (const [name, value] of cookies) await this.#driver.manage().addCookie({ name, value });
  }

  find(selector: string): Promise<WebElement> {
    return eventually(() => this.#driver.findElement(By.css(selector)));
  }

  /** Clicks the visible button, link or label that has this name. */
  press(name: string) {
    const control = "*[self::button or self::a or self::summary or self::label]";
    const path = `//${control}[normalize-space()="${name}" or @aria-label="${name}"]`;
    return eventually(async () => {
      for (const element of await this.#driver.findElements(By.xpath(path))) {
        if (await element.isDisplayed()) return this.#click(element);
      }
      throw new Error(`Nothing to press is named "${name}"`);
    });
  }

  click(selector: string) {
    return eventually(async () => this.#click(await this.#driver.findElement(By.css(selector))));
  }

  async type(selector: string, ...keys: string[]) {
    await (await this.find(selector)).sendKeys(...keys);
  }

  async heightOf(selector: string) {
    return (await (await this.find(selector)).getRect()).height;
  }

  sees(text: string) {
    return expect.poll(() => this.run(() => document.body.innerText)).toContain(text);
  }

  /** Its clock moves on for a while, with a picture. */
  async seesPlaying(seconds: number, { isAdaptive = true } = {}) {
    const state = () =>
      this.run(() => {
        const { currentTime, paused, videoWidth, currentSrc } = document.querySelector("video");
        return {
          currentTime,
          paused,
          hasPicture: videoWidth > 0,
          isAdaptive: currentSrc.startsWith("blob"),
        };
      });
    await this.find("video");
    await expect.poll(state).toMatchObject({ hasPicture: true, isAdaptive, paused: false });

    // Only small steps count: a live player that is stuck still jumps ahead now and then.
    let [played, last] = [0, (await state()).currentTime];
    const secondsPlayed = async () => {
      const { currentTime } = await state();
      if (currentTime > last && currentTime - last < 2) played += currentTime - last;
      last = currentTime;
      return played;
    };
    await expect.poll(secondsPlayed).toBeGreaterThan(seconds);
    expect(await state()).toMatchObject({ paused: false });
  }

  async screenshot(name: string) {
    const path = join(process.env.RESULTS, `${name}-${this.#name}.png`);
    writeFileSync(path, await this.#driver.takeScreenshot(), "base64");
  }

  /** Saves a screenshot at each size, and checks that the page fits it. */
  async look(name: string, sizes: (keyof typeof SIZES)[] = ["phone", "desktop"]) {
    for (const size of sizes) {
      await this.resize(SIZES[size]);
      await this.run(settle);
      await this.screenshot(`${name}-${size}`);
      const overflow = await this.run(() => document.documentElement.scrollWidth - innerWidth);
      expect.soft(overflow, `${name} scrolls sideways on a ${size}`).toBeLessThanOrEqual(0);
    }
  }

  async #click(element: WebElement) {
    // A driver scrolls it only to the window's edge, where the header or the tab bar covers it.
    await this.run((target: Element) => target.scrollIntoView({ block: "nearest" }), element);
    await element.click();
  }
}
