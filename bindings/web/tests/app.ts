// The page as a user meets it. Every test also fails on a script error or a network request.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { crc32 } from "node:zlib";
import { test as base, expect, type Page } from "@playwright/test";

export { expect };

export const FILE = new URL("../dist/flipsolve.html", import.meta.url);

export function samplePath(name: string) {
  return fileURLToPath(new URL(`../../../samples/${name}`, import.meta.url));
}

export function sample(name: string) {
  return readFileSync(samplePath(name), "utf8");
}

/** The fragment of a link with these fields, and a sound checksum. */
export function signed(fields: string) {
  return `#${fields}&check=${crc32(fields).toString(16).padStart(8, "0")}`;
}

export class App {
  constructor(readonly page: Page) {}

  get headline() {
    return this.page.locator("#headline");
  }

  get detail() {
    return this.page.locator("#detail");
  }

  get toast() {
    return this.page.locator("#toast");
  }

  async open(fragment = "") {
    await this.page.goto(FILE.href + fragment);
    await this.settled();
  }

  /** Waits until nothing is being read, made or searched. */
  async settled() {
    await expect(this.page.locator("#status")).toHaveAttribute("aria-busy", "false");
  }

  button(name: string) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async choose(name: string) {
    await this.page.getByRole("radio", { name, exact: true }).check();
  }

  async select(name: string, label: string) {
    await this.page.getByRole("combobox", { name }).selectOption({ label });
  }

  cell(row: number, col: number, grid = "#board") {
    return this.page.locator(`${grid} [aria-label^="row ${row}, column ${col}:"]`);
  }

  /** The cells of which a screen reader says `word`, as in `110/0_1`, where `_` is a hole. */
  read(word: string) {
    return this.page.locator("#board").evaluate((board, word) => {
      const symbol = ({ ariaLabel }: Element) => {
        const words = ariaLabel?.split(": ")[1].split(", ") ?? [];
        return words.includes("hole") ? "_" : Number(words.includes(word));
      };
      return [...board.children].map((row) => [...row.children].map(symbol).join("")).join("/");
    }, word);
  }

  async expectCells(word: string, cells: string) {
    await expect.poll(() => this.read(word)).toBe(cells);
  }

  async submit(text: string) {
    // `fill` types line by line, which takes minutes for a long pack.
    await this.page.locator("#draft").evaluate((box: HTMLTextAreaElement, text) => {
      box.value = text;
      box.dispatchEvent(new Event("input"));
    }, text);
    // The last message may lie over the button.
    await this.button("Read board").press("Enter");
  }

  /** Pastes from the clipboard, wherever the focus is. */
  async paste(text: string) {
    await this.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.page.keyboard.press("ControlOrMeta+V");
  }

  /** Opens Solve on a board that is typed as rows. */
  async solve(rows: string) {
    await this.open(signed("v=1&mode=solve&size=1x1&move=plus"));
    await this.submit(rows);
    await this.expectCells("lit", rows);
    await this.settled();
  }

  async resize(rows: number, cols: number) {
    for (const [name, length] of Object.entries({ Rows: rows, Columns: cols })) {
      const field = this.page.getByRole("spinbutton", { name });
      await field.fill(`${length}`);
      await field.press("Enter");
    }
  }

  async pressDots() {
    const dots = this.page.locator("#board .press");
    for (let left = await dots.count(); left > 0; left--) {
      await dots.last().click();
      await expect(dots).toHaveCount(left - 1);
    }
  }

  async download(button: string) {
    const download = this.page.waitForEvent("download");
    await this.button(button).click();
    return readFileSync(await (await download).path());
  }
}

export const test = base.extend<{ app: App }>({
  app: async ({ page, context }, use) => {
    const faults: string[] = [];
    context.on("weberror", (error) => faults.push(error.error().message));
    context.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) faults.push(message.text());
    });
    context.on("request", (request) => {
      const url = request.url();
      const isOwn = /^(blob|data):/.test(url) || request.isNavigationRequest();
      if (!isOwn) faults.push(url);
    });
    await use(new App(page));
    expect(faults).toEqual([]);
  },
});
