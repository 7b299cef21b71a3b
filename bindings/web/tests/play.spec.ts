// Playing generated levels.

import { expect, signed, test } from "./app.ts";

/** Two presses clear it: the top left corner and the bottom right one. */
const CORNERS = signed("v=1&mode=play&size=3x3&move=plus&lights=d58");

test("the first level is won by its hints, in the proven fewest", async ({ app, page }) => {
  await app.open();
  await expect(app.headline).toHaveText("Turn every light off");
  await expect(page.locator(".score")).toHaveText(/Your presses 0\s+Proven fewest 8/);
  await expect(page.locator("#board .press")).toHaveCount(0);
  for (let left = 8; left > 0; left--) {
    await app.button("Hint").click();
    await expect(app.detail).toContainText(`It takes ${left} press`);
    await page.locator("#board .press").click();
  }
  await expect(app.headline).toHaveText("Solved in 8 presses");
  await expect(app.detail).toContainText("Perfect");
  expect(await app.read("lit")).not.toContain("1");
});

test("size and difficulty set the fewest presses", async ({ app, page }) => {
  await app.open();
  await app.choose("Easy");
  await expect(page.locator("#par")).toHaveText("4");
  await app.choose("Hard");
  await expect(page.locator("#par")).toHaveText("12");
  await app.resize(6, 7);
  await expect(page.locator("#par")).toHaveText("21");
  const level = await app.read("lit");
  expect(level).toMatch(/^([01]{7}\/?){6}$/);
  await app.button("New level").click();
  await expect.poll(() => app.read("lit")).not.toBe(level);
});

test("a level follows the rules, even where no board is as hard as asked", async ({
  app,
  page,
}) => {
  await app.open();
  await app.choose("Hard");
  await app.select("Target", "Lights on");
  await app.select("Move", "Row and column");
  await app.settled();
  await expect(app.headline).toHaveText("Turn every light on");
  await expect(page.locator("#par")).toHaveText(/^[1-9]$/);
  await app.choose("Solve");
  await app.choose("Press");
  await app.pressDots();
  expect(await app.read("lit")).not.toContain("0");
});

test("undo and restart take presses back, and a detour is counted", async ({ app, page }) => {
  await app.open(CORNERS);
  await expect(app.button("Undo")).toBeDisabled();
  await app.cell(2, 2).click();
  await app.expectCells("lit", "100/010/001");
  await app.cell(1, 1).click();
  await app.button("Undo").click();
  await app.expectCells("lit", "100/010/001");
  await expect(page.locator("#made")).toHaveText("1");
  await app.button("Restart").click();
  await app.expectCells("lit", "110/101/011");

  for (const side of [2, 1, 2, 3]) await app.cell(side, side).click();
  await expect(app.headline).toHaveText("Solved in 4 presses");
  await expect(app.detail).toHaveText("It can be done in 2.");
});

test("a reload keeps the presses, and the link is still the level's start", async ({
  app,
  page,
}) => {
  await app.open(CORNERS);
  await app.cell(1, 1).click();
  await page.reload();
  await app.expectCells("lit", "000/001/011");
  await expect(page.locator(".score")).toHaveText(/Your presses 1\s+Proven fewest 2/);
  expect(new URL(page.url()).hash).toBe(CORNERS);
});

test("a level that is being made can be stopped, and the board stays", async ({ app, page }) => {
  await app.open(CORNERS);
  // In one turn of the page, so that no level can come between.
  await page.evaluate(() => {
    for (const id of ["new-level", "search"]) document.getElementById(id)?.click();
  });
  await app.settled();
  expect(await app.read("lit")).toBe("110/101/011");
  await app.button("New level").click();
  await expect(page.locator("#par")).toHaveText("3");
});

test("a size past the limit is refused, and the board stays", async ({ app, page }) => {
  await app.open(CORNERS);
  const rows = page.getByRole("spinbutton", { name: "Rows" });
  for (const typed of ["129", "0", "-3", "2.5", "99999999999"]) {
    await rows.fill(typed);
    await rows.press("Enter");
    await expect(app.toast).toHaveText(
      `A board here has 1 to 128 rows and columns, not ${typed}×3.`,
    );
    await expect(rows).toHaveValue("3");
    expect(await app.read("lit")).toBe("110/101/011");
  }
});
