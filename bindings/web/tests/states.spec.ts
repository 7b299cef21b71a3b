// Games of more than two states.

import { type App, expect, signed, test } from "./app.ts";

function expectFaces(app: App, faces: string[]) {
  return expect(app.page.locator("#board .cell")).toHaveText(faces);
}

test("a row of dials is copied, and its taps make them all the same", async ({ app }) => {
  await app.open();
  await app.choose("Solve");
  await app.resize(1, 4);
  await app.select("States", "3");
  await app.select("Target", "All the same");
  for (const col of [3, 4]) await app.cell(1, col).click();
  await expect(app.headline).toHaveText("1 press, proven fewest");
  await expectFaces(app, ["0 +1", "0", "1", "1"]);
  await app.select("Target", "Lights off");
  await expectFaces(app, ["0", "0", "1", "1 +2"]);
  await app.choose("Press");
  await app.cell(1, 4).click();
  await expectFaces(app, ["0", "0", "2", "2 +1"]);
  await app.cell(1, 4).click();
  await expect(app.headline).toHaveText("Solved in 2 presses");
  await app.button("Undo").click();
  await expectFaces(app, ["0", "0", "2", "2 +1"]);
});

test("a level of three states is won by its hints in the fewest presses", async ({ app }) => {
  await app.open();
  await app.select("States", "3");
  await expect(app.page.locator("#par")).toHaveText("9");
  await expect(app.page.locator("#board .dial")).toHaveCount(25);
  for (let press = 0; press < 9; press++) {
    await app.button("Hint").click();
    await app.page.locator("#board .press").click();
  }
  await expect(app.detail).toHaveText("Perfect: nobody can do better.");
});

test("a paste asks for its states, and its link opens again", async ({ app, page }) => {
  await app.solve("11");
  await app.submit("2_1");
  await app.button("3 states").click();
  await expectFaces(app, ["2 +1", "", "1 +2"]);
  const link = signed("v=2&mode=solve&size=1x3&move=plus&states=3&lights=201&holes=4");
  await expect.poll(() => new URL(page.url()).hash).toBe(link);
  expect((await app.download("Save SVG")).toString()).toContain(">+2<");
  await app.submit("12");
  await expect(app.headline).toHaveText("No solution");
  await app.open(link);
  await expectFaces(app, ["2 +1", "", "1 +2"]);
  await app.open(signed("v=2&mode=solve&size=1x1&move=plus&states=3&lights=3"));
  await expect(app.toast).toContainText("damaged");
});
