// Someone at the page in Chromium or in Firefox. Playwright cannot drive a stock Firefox, so both
// are driven by Puppeteer.

import { test as base, expect } from "@playwright/test";
import puppeteer, { type KeyInput, type Page } from "puppeteer-core";
import { chromiumOptions, firefoxOptions } from "../browsers.js";
import { FILE } from "./app.ts";

export const BROWSERS = ["Chromium", "Firefox"] as const;

/** What the page shows. Cells are `0` and `1` in reading order. */
function readScreen() {
  const find = (selector: string) => document.querySelector(selector) as HTMLInputElement;
  const cells = (trait: string) =>
    [...document.querySelectorAll("#board .cell")]
      .map((it) => +it.classList.contains(trait))
      .join("");
  return {
    isBusy: !find("#status[aria-busy=false]:not([data-leaving])"),
    address: location.hash,
    tab: find("[name=tab]:checked").value,
    tool: find("[name=tool]:checked").value,
    difficulty: find("[name=difficulty]:checked").value,
    size: `${find("#rows").value}x${find("#cols").value}`,
    wraps: find("#wrap").checked,
    lights: cells("lit"),
    dots: cells("press"),
    made: Number(find("#made").textContent),
    par: find("#par").textContent,
    headline: find("#headline").textContent,
    canUndo: !find("#undo").ariaDisabled,
    canRedo: !find("#redo").ariaDisabled,
    pack: find("#pack-label").hidden ? null : find("#pack").value,
    hasError: find("#toast").dataset.kind === "error",
    problem: find("#problem").value,
    input: find("#judge-text").value,
  };
}

export type Screen = ReturnType<typeof readScreen>;

export class Visitor {
  constructor(readonly page: Page) {}

  /** The screen once it is at rest, with these parts. While a page loads there is none to read. */
  async expect(parts: Partial<Screen> = {}, message?: string) {
    let screen: Screen | undefined;
    const read = async () => {
      screen = await this.page.evaluate(readScreen).catch(() => undefined);
      return screen ?? {};
    };
    await expect
      .poll(read, { message, intervals: [20, 100, 250] })
      .toMatchObject({ ...parts, isBusy: false });
    return screen as Screen;
  }

  async open(fragment = "") {
    await this.page.goto(FILE.href + fragment);
    return this.expect();
  }

  async choose(group: string, value: string) {
    await this.page.click(`[name=${group}][value=${value}]`);
  }

  async tap(index: number) {
    await (await this.page.$$("#board .cell"))[index].click();
  }

  async control(key: KeyInput) {
    await this.page.keyboard.down("Control");
    await this.page.keyboard.press(key);
    await this.page.keyboard.up("Control");
  }

  /** Replaces the text of a field. */
  async type(selector: string, text: string) {
    await this.page.focus(selector);
    await this.control("a");
    await this.page.keyboard.type(text);
  }

  /** Copies a text, and pastes it outside any field. */
  async paste(text: string) {
    await this.page.click("h1");
    await this.page.evaluate((text) => {
      const copy = (event: ClipboardEvent) => {
        event.clipboardData?.setData("text/plain", text);
        event.preventDefault();
      };
      document.addEventListener("copy", copy, { once: true });
      document.addEventListener("paste", () => document.body.toggleAttribute("data-pasted", true));
      document.body.removeAttribute("data-pasted");
    }, text);
    await this.control("c");
    await this.control("v");
    await this.page.waitForSelector("[data-pasted]");
  }

  /** Goes to a link, or so many entries forward or back, without leaving the page. */
  async go(where: string | number) {
    await this.page.evaluate(
      (where) =>
        new Promise((arrived) => {
          addEventListener("popstate", () => arrived(null), { once: true });
          if (typeof where === "number") history.go(where);
          else location.assign(where);
        }),
      where,
    );
  }

  reload() {
    return this.#leave(null);
  }

  leaveAndReturn() {
    return this.#leave(new URL("elsewhere.html", import.meta.url).href);
  }

  /** After a Back in Firefox, Puppeteer's own ways to navigate may wait for ever. */
  async #leave(address: string | null) {
    await this.page.evaluate((address) => {
      const status = document.getElementById("status") as HTMLElement;
      status.dataset.leaving = "";
      addEventListener("pageshow", () => delete status.dataset.leaving);
      setTimeout(() => (address ? location.assign(address) : location.reload()));
    }, address);
    await this.expect();
  }
}

function launch(name: (typeof BROWSERS)[number]) {
  const chromium = chromiumOptions();
  // Chromium does not start as root with its sandbox.
  if (process.getuid?.() === 0) chromium.args.push("--no-sandbox");
  const options = name === "Firefox" ? firefoxOptions() : chromium;
  return puppeteer.launch({
    ...options,
    timeout: 0,
    defaultViewport: { width: 1200, height: 1200 },
  });
}

export const test = base.extend<{ engine: (typeof BROWSERS)[number]; visitor: Visitor }>({
  engine: ["Chromium", { option: true }],
  visitor: async ({ engine }, use) => {
    const browser = await launch(engine);
    try {
      const [page, faults] = [await browser.newPage(), [] as string[]];
      page.setDefaultTimeout(0);
      page.on("pageerror", (error) => faults.push(`${error}`));
      await use(new Visitor(page));
      expect(faults).toEqual([]);
    } finally {
      await browser.close();
    }
  },
});
