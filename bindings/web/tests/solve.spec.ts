// Copying a board, choosing its rules, and following the answer.

import { expect, signed, test } from "./app.ts";

const ALL_LIT = signed("v=1&mode=solve&size=5x5&move=plus&lights=ffffff8");

test("a board is copied by tapping, and each edit can be undone", async ({ app }) => {
  await app.open();
  await app.choose("Solve");
  await app.resize(2, 3);
  await app.cell(1, 1).click();
  await app.cell(1, 2).click();
  await app.cell(2, 1).click();
  await expect(app.headline).toHaveText("1 press, proven fewest");
  await app.expectCells("press", "100/000");
  await app.resize(3, 3);
  await app.expectCells("lit", "110/100/000");
  await app.button("Undo").click();
  await app.button("Undo").click();
  await app.expectCells("lit", "110/000");
});

test("Solve opens empty while a random level is untouched, and the level waits", async ({
  app,
}) => {
  await app.open();
  const level = await app.read("lit");
  await app.choose("Solve");
  expect(await app.read("lit")).not.toContain("1");
  await app.choose("Play");
  await app.expectCells("lit", level);
});

test("in mid-level, a tap on a dot in Solve is a press", async ({ app, page }) => {
  await app.open();
  await app.button("Hint").click();
  await page.locator("#board .press").click();
  await app.choose("Solve");
  await app.pressDots();
  await expect(app.headline).toHaveText("Solved in 8 presses");
});

test("the answer is the command's, and shrinks as it is played", async ({ app }) => {
  await app.open(ALL_LIT);
  await expect(app.headline).toHaveText("15 presses, proven fewest");
  await app.expectCells("press", "00011/11011/11100/01110/10110");
  await app.cell(1, 4).click();
  await expect(app.headline).toHaveText("14 presses, proven fewest");
  await app.expectCells("press", "00001/11011/11100/01110/10110");
  await app.pressDots();
  await expect(app.headline).toHaveText("Solved in 15 presses");
});

test("a press off the dots is searched again", async ({ app }) => {
  // The corner is in the mirror image of the answer, which then has one press less.
  await app.open(ALL_LIT);
  await app.cell(1, 1).click();
  await expect(app.headline).toHaveText("14 presses, proven fewest");
  await app.pressDots();
  expect(await app.read("lit")).not.toContain("1");
});

test("each named move toggles its own cells", async ({ app }) => {
  await app.solve("0000/0000/0000");
  for (const [move, toggled] of Object.entries({
    X: "1010/0100/1010",
    Square: "1110/1110/1110",
    Knight: "0001/0100/0001",
    "Row and column": "0100/1111/0100",
    Hexagonal: "0110/1110/1100",
    "Plus (classic)": "0100/1110/0100",
  })) {
    await app.select("Move", move);
    await app.cell(2, 2).click();
    await app.expectCells("lit", toggled);
    await expect(app.headline).toHaveText(/^1 press,/);
    await app.button("Undo").click();
  }
});

test("hexagons lie half a cell to the right of the row above", async ({ app }) => {
  await app.solve("000/000");
  await app.select("Move", "Hexagonal");
  const x = async (row: number, col: number) => (await app.cell(row, col).boundingBox())?.x ?? NaN;
  expect(await x(2, 1)).toBeCloseTo(((await x(1, 1)) + (await x(1, 2))) / 2, 0);
});

test("a move is drawn, and wraps around", async ({ app, page }) => {
  await app.solve("0000/0000/0000");
  await app.cell(2, 3, "#stencil").click();
  await app.cell(3, 5, "#stencil").click();
  await expect(page.getByRole("combobox", { name: "Move" })).toHaveValue("drawn");
  await app.cell(3, 1).click();
  await app.expectCells("lit", "0000/0000/1110");
  await app.button("Undo").click();
  await page.getByLabel("Wrap around").check();
  await app.cell(3, 1).click();
  await app.expectCells("lit", "1000/0000/1111");
});

test("holes and the target change the answer", async ({ app }) => {
  await app.solve("000/000/000");
  await app.choose("Cut holes");
  await app.cell(2, 2).click();
  await app.select("Target", "Lights on");
  await app.expectCells("press", "111/1_1/111");
  await app.button("Fill the holes").click();
  await app.expectCells("press", "101/010/101");

  await app.select("Target", "Lights off");
  await app.select("Target", "Drawn");
  await app.cell(1, 2).click();
  await app.expectCells("to end lit", "010/000/000");
  await app.expectCells("press", "000/010/111");
  await app.choose("Press");
  await app.pressDots();
  await app.expectCells("lit", "010/000/000");
});

test("an unsolvable board says why, and shows its witness", async ({ app }) => {
  await app.solve("10/00/00");
  await expect(app.headline).toHaveText("No solution");
  await expect(app.detail).toHaveText(
    /^An odd number of the \d marked cells must change,\s+but every press toggles an even number/,
  );
  const witness = await app.read("marked");
  const litMarks = async () =>
    [...(await app.read("lit"))].filter((cell, at) => cell === "1" && witness[at] === "1").length;
  for (const row of [1, 2, 3]) {
    for (const col of [1, 2]) {
      await app.cell(row, col).click();
      expect((await litMarks()) % 2).toBe(1);
    }
  }
});
