// A game outlasts reloads, Back and fast pressing, in both browsers.

import { expect } from "@playwright/test";
import { signed } from "./app.ts";
import { link } from "./model.ts";
import { BROWSERS, test } from "./visitor.ts";

const CORNERS = signed("v=1&mode=play&size=3x3&move=plus&lights=d58");
const ALL_LIT = signed("v=1&mode=solve&size=5x5&move=plus&lights=ffffff8");

for (const engine of BROWSERS) {
  test.describe(engine, () => {
    test.use({ engine });

    test("a level keeps its count over Solve and a reload", async ({ visitor }) => {
      await visitor.open(CORNERS);
      for (const index of [4, 0, 4]) await visitor.tap(index);
      await visitor.choose("tab", "solve");
      await visitor.reload();
      await visitor.expect({ tab: "solve", tool: "press", dots: "000000001" });
      await visitor.choose("tab", "play");
      await visitor.expect({ address: CORNERS, lights: "000001011", made: 3, par: "2" });
      await visitor.tap(8);
      await visitor.expect({ headline: "Solved in 4 presses" });
    });

    test("a reload half-way through the dots keeps them and the count", async ({ visitor }) => {
      let { dots } = await visitor.open(ALL_LIT);
      for (let left = 15; left > 0; left--) {
        if (left === 8) await visitor.reload();
        await visitor.expect({ dots });
        await visitor.tap(dots.indexOf("1"));
        dots = dots.replace("1", "0");
      }
      await visitor.expect({ headline: "Solved in 15 presses" });
    });

    test("a reload and Back keep the difficulty, and Judge's input with its problem", async ({
      visitor,
    }) => {
      await visitor.open();
      await visitor.choose("difficulty", "easy");
      await visitor.expect({ par: "4" });
      await visitor.choose("tab", "judge");
      await visitor.page.select("#problem", "boj1285");
      await visitor.type("#judge-text", "1\nT");
      const screen = await visitor.expect({
        difficulty: "easy",
        problem: "boj1285",
        input: "1\nT",
      });
      await visitor.reload();
      await visitor.expect(screen);
      await visitor.leaveAndReturn();
      await visitor.expect(screen);
      await visitor.go(ALL_LIT);
      await visitor.expect({ tab: "solve" });
      await visitor.go(-1);
      await visitor.expect(screen);
    });

    test("presses that come faster than the address may change all count", async ({ visitor }) => {
      await visitor.open(ALL_LIT);
      const pressFast = (times: number) =>
        visitor.page.$eval(
          "#board .cell",
          (corner, times) => {
            for (let press = 0; press < times; press++) (corner as HTMLElement).click();
          },
          times,
        );
      const lights = "0011101111".padEnd(25, "1");
      await pressFast(301);
      await visitor.expect({ made: 301, address: link({ rows: 5, cols: 5, lights }, "solve") });
      // This time the reload comes before the address has caught up.
      await pressFast(301);
      await visitor.reload();
      await visitor.expect({ made: 602, address: ALL_LIT, headline: "15 presses, proven fewest" });
    });

    test("real clicks in quick succession all count, and a held key only once", async ({
      visitor,
    }) => {
      const { keyboard } = visitor.page;
      await visitor.open(CORNERS);
      await (await visitor.page.$$("#board .cell"))[4].click({ count: 3 });
      await visitor.expect({ made: 3 });
      for (const key of ["Enter", " "] as const) {
        for (let repeat = 0; repeat < 4; repeat++) await keyboard.down(key);
        await keyboard.up(key);
      }
      await visitor.expect({ made: 5 });
    });

    test("Ctrl-Z undoes a typed size whole, with its level", async ({ visitor }) => {
      const before = await visitor.open(CORNERS);
      await visitor.type("#cols", "4");
      await visitor.page.keyboard.press("Enter");
      const { lights } = await visitor.expect({ size: "3x4" });
      await visitor.tap(0);
      for (let times = 0; times < 3; times++) await visitor.control("z");
      await visitor.page.click("h1");
      await visitor.expect({ ...before, canRedo: true });
      await visitor.control("y");
      await visitor.expect({ size: "3x4", lights });

      // With nothing of its own to undo, a text box passes the key on to the last typing anywhere.
      await visitor.choose("tab", "solve");
      await visitor.page.focus("#draft");
      await visitor.control("z");
      await visitor.choose("tab", "play");
      expect(await visitor.expect()).toMatchObject({ size: "3x4", lights });
    });
  });
}
