// Long searches: their bounds, their time limit, and stopping them.

import { expect, signed, test } from "./app.ts";

test("all-lit 61×61 is proven", async ({ app, page }) => {
  await app.open(signed("v=1&mode=solve&size=61x61&move=plus"));
  await app.button("All on").click();
  await expect(app.headline).toHaveText(/^\d+ presses/);
  await app.settled();
  // A busy machine may reach the time limit first.
  const searchOn = app.button("Search without a time limit");
  if (await searchOn.isVisible()) await searchOn.click();
  await expect(app.headline).toHaveText("1629 presses, proven fewest");
  await expect(page.locator("#board .press")).toHaveCount(1629);
});

test("a long search ends at its limit, goes on if asked, and stops", async ({ app, page }) => {
  // This torus has 2^120 solutions to each board.
  await app.open(signed("v=1&mode=solve&size=62x62&move=plus&wrap=1"));
  await app.button("All on").click();
  await expect(app.headline).toHaveText(/^\d+ presses, not proven fewest$/);
  await expect(app.detail).toContainText(/it takes at least \d+/);

  await app.button("Search without a time limit").click();
  await expect(page.locator("#bounds")).toHaveText(/^Best so far \d+, lower bound \d+\./);
  await page.getByLabel("Zoom").check();
  await expect(page.locator("#frame")).toHaveClass(/zoomed/);
  await app.button("Stop").click();
  await expect(app.button("Search without a time limit")).toBeVisible();
  await expect(app.headline).toHaveText(/not proven fewest$/);
});

test("a running search shows dots, and Stop leaves them", async ({ app, page }) => {
  await app.open(signed("v=1&mode=solve&size=62x62&move=plus&wrap=1"));
  // Stop the first search and start one without a limit, which a slow machine cannot run into.
  await page.evaluate(async () => {
    for (const id of ["all-on", "search", "search"]) {
      document.getElementById(id)?.click();
      await new Promise((turned) => setTimeout(turned));
    }
  });
  const shown = await page.waitForFunction(() => {
    const best = /Best so far (\d+)/.exec(document.getElementById("bounds")?.textContent ?? "");
    if (!best || !document.querySelector("#board .press")) return undefined;
    document.getElementById("search")?.click();
    return Number(best[1]);
  });
  const count = (await shown.jsonValue()) ?? 0;
  await expect(app.button("Search without a time limit")).toBeVisible();
  await expect(app.headline).toHaveText(`${count} presses, not proven fewest`);
  await expect(page.locator("#board .press")).toHaveCount(count);

  await page.locator("#board .press").first().click();
  await expect(app.headline).toHaveText(`${count - 1} presses, not proven fewest`);
});

test("another board replaces a running search", async ({ app, page }) => {
  await app.open(signed("v=1&mode=solve&size=62x62&move=plus&wrap=1"));
  await app.button("All on").click();
  await app.submit("111/111/111");
  await expect(app.headline).toHaveText("3 presses, proven fewest");
  await expect(page.locator("#progress")).toBeHidden();
});
