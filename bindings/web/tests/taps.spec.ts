// A tap does what it meant: nothing moves from under it, and nothing happens twice.

import { type App, expect, signed, test } from "./app.ts";

const CORNERS = signed("v=1&mode=play&size=3x3&move=plus&lights=d58");
const SCREENS = {
  desktop: { width: 1280, height: 720 },
  phone: { width: 320, height: 640 },
  "phone on its side": { width: 568, height: 320 },
};

function placesOfControls({ page }: App) {
  return page.locator("#undo, #all-on, #rows, #paste-read, #move, #save-png").evaluateAll((all) =>
    all.map((control) => {
      const { x, y, width } = control.getBoundingClientRect();
      return [control.id, x, Math.round(y + scrollY), width];
    }),
  );
}

for (const [name, viewport] of Object.entries(SCREENS)) {
  test.describe(`on a ${name}`, () => {
    test.use({ viewport });

    test("no board and no message moves a control, or is cut off", async ({ app, page }) => {
      await app.solve("101/010/101");
      const places = await placesOfControls(app);
      for (const [text, where, shown] of [
        ["10/00/00", app.headline, "No solution"],
        ["1".repeat(40), app.headline, "presses"],
        ["1\n".repeat(40), app.headline, "presses"],
        ["110\n1?1\n011", app.toast, "Line 2"],
      ] as const) {
        await app.submit(text);
        await app.settled();
        await app.choose("Set lights");
        await expect(where).toContainText(shown);
        expect(await placesOfControls(app)).toEqual(places);
        const status = page.locator("#status");
        expect(await status.evaluate((it) => it.scrollHeight - it.clientHeight)).toBe(0);
      }
    });

    test("a tap straight after typing a size is not lost", async ({ app, page }) => {
      await app.solve("101/010/101");
      await page.getByRole("spinbutton", { name: "Rows" }).fill("1");
      await app.button("All on").click({ delay: 50 });
      await app.expectCells("lit", "111");
    });

    test("the board and Hint are in view together", async ({ app, page }) => {
      await app.open();
      await expect(page.locator("#frame")).toBeInViewport({ ratio: 1 });
      await expect(app.button("Hint")).toBeInViewport({ ratio: 1 });
    });

    test("the menus of the rules have room for every choice", async ({ app, page }) => {
      await app.open(CORNERS);
      const cutOff = await page.locator("#move option, #target option").evaluateAll((options) =>
        options.flatMap(({ textContent, parentElement }) => {
          const pen = new OffscreenCanvas(1, 1).getContext("2d");
          if (!pen || !parentElement) throw new Error("nothing to measure with");
          const { font, paddingLeft, paddingRight } = getComputedStyle(parentElement);
          const padding = Number.parseFloat(paddingLeft) + Number.parseFloat(paddingRight);
          pen.font = font;
          const fits = pen.measureText(textContent).width <= parentElement.clientWidth - padding;
          return fits ? [] : [textContent];
        }),
      );
      expect(cutOff).toEqual([]);
    });
  });
}

test("cells that are too small for a finger can be zoomed, whatever their number", async ({
  app,
  page,
}) => {
  await app.open(signed("v=1&mode=solve&size=10x10&move=hex"));
  await expect(page.getByLabel("Zoom")).toBeHidden();
  await page.setViewportSize(SCREENS.phone);
  await page.getByLabel("Zoom").check();
  expect((await app.cell(1, 1).boundingBox())?.width).toBeGreaterThanOrEqual(40);
});

test("a button that turns itself off or goes leaves the keyboard in its place", async ({
  app,
  page,
}) => {
  await app.open(signed("v=1&mode=play&size=3x3&move=plus&lights=d58&holes=200"));
  for (const name of ["Restart", "Undo"]) {
    await app.cell(2, 2).click();
    await app.button(name).press("Enter");
    await expect(app.button(name)).toBeFocused();
  }
  await app.button("Fill the holes").press("Enter");
  await expect(page.getByRole("region", { name: "Rules" })).toBeFocused();
  await app.settled();
  await app.resize(4, 3);
  await app.settled();
  await app.cell(1, 1).press("Control+z");
  await expect(app.cell(1, 1)).toBeFocused();
});

test("a key that is held works a button once, and undoes no further than the level's start", async ({
  app,
  page,
}) => {
  const hold = async (key: string) => {
    for (let repeat = 0; repeat < 5; repeat++) await page.keyboard.down(key);
    await page.keyboard.up(key);
  };
  await app.open(CORNERS);
  await app.button("New level").click();
  await app.settled();
  const level = await app.read("lit");
  for (let press = 0; press < 3; press++) await app.cell(2, 2).click();
  await app.button("Undo").focus();
  await hold("Enter");
  await expect(page.locator("#made")).toHaveText("2");
  await page.keyboard.down("Control");
  await hold("z");
  await app.expectCells("lit", level);
});

test("on a phone on its side, a message covers no cell", async ({ app, page }) => {
  await page.setViewportSize(SCREENS["phone on its side"]);
  await app.open();
  await app.paste("110\n1?1\n011");
  await expect(app.toast).toContainText("Line 2");
  const boardEnd = await page.locator("#board").evaluate((it) => it.getBoundingClientRect().right);
  expect((await app.toast.boundingBox())?.x).toBeGreaterThanOrEqual(boardEnd);
});
