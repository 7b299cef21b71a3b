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
  await app.resize(6, 7);
  await app.settled();
  await expect(page.locator("#par")).toHaveText("8");
  const level = await app.read("lit");
  expect(level).toMatch(/^([01]{7}\/?){6}$/);
  await app.button("New level").click();
  await expect.poll(() => app.read("lit")).not.toBe(level);
});

test("Hard is the hardest board, and the others need fewer presses", async ({ app, page }) => {
  for (const [rules, hardest] of [
    ["size=3x3&move=lines", 3],
    ["size=5x5&move=plus", 15],
    ["size=5x5&move=plus&wrap=1", 8],
    ["size=7x7&move=lines", 17],
    ["size=9x9&move=plus", 37],
  ] as const) {
    await app.open(signed(`v=1&mode=play&${rules}`));
    const fewest = [];
    for (const difficulty of ["Easy", "Medium", "Hard"]) {
      await app.choose(difficulty);
      await app.settled();
      fewest.push(Number(await page.locator("#par").textContent()));
    }
    const [easy, medium, hard] = fewest;
    const isGraded = easy < medium && medium < hard && hard >= hardest;
    expect(isGraded, `${rules}: ${fewest}`).toBe(true);
  }
});

test("where one board is the hardest, New level still gives another", async ({ app, page }) => {
  await app.open(CORNERS);
  await app.choose("Hard");
  await expect(page.locator("#par")).toHaveText("9");
  await app.button("New level").click();
  await expect(page.locator("#par")).toHaveText("8");
});

test("Undo and Redo go through a drawn target tap by tap", async ({ app, page }) => {
  await app.open(CORNERS);
  await app.select("Target", "Drawn");
  const drawn = page.locator("#board .target");
  await app.cell(1, 1).click();
  await app.cell(2, 2).click();
  await expect(drawn).toHaveCount(2);
  await app.button("Undo").click();
  await expect(drawn).toHaveCount(1);
  await expect(app.headline).toHaveText("Draw the target");
  await page.keyboard.press("ControlOrMeta+Shift+Z");
  await expect(drawn).toHaveCount(2);
  for (let step = 0; step < 3; step++) await app.button("Undo").click();
  await expect(app.headline).toHaveText("Turn every light off");
});

test("a target is drawn in Play, and no answer is shown", async ({ app, page }) => {
  await app.open(CORNERS);
  await app.select("Target", "Drawn");
  await expect(app.headline).toHaveText("Draw the target");
  await app.cell(2, 2).click();
  await app.button("New level").click();
  await expect(app.headline).toHaveText("Light just the diamonds");
  await expect(page.locator("#board .press")).toHaveCount(0);
  await app.choose("Solve");
  await app.button("Solve Play’s level").click();
  await app.settled();
  await app.pressDots();
  await app.expectCells("lit", "000/010/000");
});

test("Undo brings back a game that one tap or paste replaced", async ({ app, page }) => {
  await app.open(CORNERS);
  await app.cell(1, 1).click();
  for (const slip of [
    () => app.button("New level").click(),
    () => app.button("Restart").click(),
    () => app.choose("Easy"),
    () => app.select("Move", "Knight"),
    () => app.select("Target", "Lights on"),
    () => app.select("Target", "Drawn"),
    () => app.cell(1, 1, "#stencil").click(),
    () => page.getByLabel("Wrap around").check(),
    () => app.paste("11\n10").then(() => app.expectCells("lit", "11/10")),
  ]) {
    await slip();
    await app.settled();
    await app.button("Undo").click();
    await app.expectCells("lit", "000/001/011");
    await expect(page.locator(".score")).toHaveText(/Your presses 1\s+Proven fewest 2/);
    await expect(page.getByRole("radio", { name: "Medium" })).toBeChecked();
    await expect(page).toHaveURL((url) => url.hash === CORNERS);
  }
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
    for (const id of ["new-level", "stop"]) document.getElementById(id)?.click();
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
