// The keyboard, a phone, screen readers, and both themes.

import axe from "axe-core";
import { expect, sample, signed, test } from "./app.ts";

const CORNERS = signed("v=1&mode=play&size=3x3&move=plus&lights=d58");

test("a level is played by keyboard alone", async ({ app, page }) => {
  const type = async (keys: string) => {
    for (const key of keys.split(" ")) await page.keyboard.press(key);
  };
  await app.open(CORNERS);
  await type("Tab Tab ArrowLeft ArrowUp Enter");
  await expect(page.locator(":focus")).toHaveAccessibleName("row 1, column 1: dark");
  await type("ArrowDown ArrowRight Space Control+z");
  await app.expectCells("lit", "000/001/011");
  await type("Tab");
  await expect(app.button("Undo")).toBeFocused();
  await type("Shift+Tab End ArrowDown ArrowDown Space");
  await expect(page.getByRole("status")).toContainText("Solved in 2 presses");
  await type("Shift+Tab ArrowRight ArrowRight");
  await expect(app.button("Answer")).toBeVisible();
});

test("each mark has a shape, so that none rests on colour", async ({ app }) => {
  const shapes = (row: number, col: number) =>
    app.cell(row, col).evaluate((cell) =>
      [null, "::before", "::after"].map((part) => {
        const { content, backgroundImage, rotate } = getComputedStyle(cell, part);
        return content === "none" ? "" : `${backgroundImage.split("(")[0]} ${rotate}`;
      }),
    );
  await app.open(signed("v=1&mode=solve&size=1x3&move=plus&lights=8&target=4"));
  const [press, target, plain] = [await shapes(1, 1), await shapes(1, 2), await shapes(1, 3)];
  await app.submit("10");
  await expect(app.headline).toHaveText("No solution");
  expect(new Set([press, target, plain, await shapes(1, 2)].map(String)).size).toBe(4);
});

for (const colorScheme of ["light", "dark"] as const) {
  test.describe(`on a phone in the ${colorScheme} theme`, () => {
    test.use({ viewport: { width: 320, height: 640 }, hasTouch: true, colorScheme });

    test("every mode fits, takes taps and passes axe", async ({ app, page }) => {
      const audit = async () => {
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
        const { violations } = await page.evaluate<axe.AxeResults>("axe.run()");
        expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
      };
      await app.open(CORNERS);
      await page.evaluate(axe.source);
      const background = colorScheme === "dark" ? "rgb(11, 13, 20)" : "rgb(244, 243, 239)";
      await expect(page.locator("html")).toHaveCSS("background-color", background);
      await app.cell(1, 1).tap();
      await app.expectCells("lit", "000/001/011");
      await audit();

      await app.choose("Solve");
      await app.submit(`${"10".repeat(20)}\n1?`);
      await expect(app.toast).toContainText("Line 2");
      await audit();
      await app.resize(2, 40);
      await page.getByLabel("Zoom").tap();
      expect((await app.cell(1, 1).boundingBox())?.width).toBeGreaterThan(30);
      await audit();

      await app.choose("Judge");
      await page.getByLabel("Input").fill(sample("fliptile.txt"));
      await app.button("Answer").tap();
      const explanation = page.locator("#explanation");
      await expect(explanation).toContainText("The classic trick");
      expect(await explanation.evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
      await audit();
    });
  });
}
