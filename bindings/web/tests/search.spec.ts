// Long searches: their bounds, their time limit, and stopping them.

import { expect, signed, test } from "./app.ts";

test("all-lit 61×61 is proven", async ({ app, page }) => {
  await app.open(signed("v=1&mode=solve&size=61x61&move=plus"));
  await app.button("All on").click();
  await expect(app.headline).toHaveText(/^\d+ presses/);
  await app.settled();
  // A busy machine may reach the time limit first.
  const searchOn = app.button("Search on");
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

  await app.button("Search on").click();
  await expect(page.locator("#detail")).toHaveText(/^Best so far \d+, lower bound \d+\./);
  await page.getByLabel("Zoom").check();
  await expect(page.locator("#frame")).toHaveClass(/zoomed/);
  // The second click must not start the search again.
  await app.button("Stop").dblclick();
  await expect(app.button("Search on")).toBeEnabled();
  await expect(app.headline).toHaveText(/not proven fewest$/);
});

test("a running search shows dots, and Stop leaves them", async ({ app, page }) => {
  await app.open(signed("v=1&mode=solve&size=62x62&move=plus&wrap=1"));
  // Stop the first search and start one without a limit, which a slow machine cannot run into.
  await page.evaluate(async () => {
    for (const id of ["all-on", "stop", "keep-searching"]) {
      document.getElementById(id)?.click();
      await new Promise((turned) => setTimeout(turned));
    }
  });
  const shown = await page.waitForFunction(() => {
    const best = /Best so far (\d+)/.exec(document.getElementById("detail")?.textContent ?? "");
    if (!best) return undefined;
    document.getElementById("stop")?.click();
    return Number(best[1]);
  });
  const count = (await shown.jsonValue()) ?? 0;
  await expect(app.button("Search on")).toBeEnabled();
  await expect(app.headline).toHaveText(`${count} presses, not proven fewest`);
  await expect(page.locator("#board .press")).toHaveCount(count);

  await page.reload();
  await app.settled();
  await page.locator("#board .press").first().click();
  await expect(app.headline).toHaveText(`${count - 1} presses, not proven fewest`);
});

test("no time left is told in a search's first moments", async ({ app, page }) => {
  await app.open(signed("v=1&mode=solve&size=62x62&move=plus&wrap=1"));
  await page.evaluate(() => {
    const detail = document.getElementById("detail") as HTMLElement;
    new MutationObserver(() => {
      if (detail.textContent.startsWith("Best")) detail.dataset.first ??= detail.textContent;
    }).observe(detail, { childList: true });
  });
  await app.button("All on").click();
  await expect(app.detail).toHaveAttribute("data-first", /^Best so far \d+, lower bound \d+\.$/);
});

test("another board replaces a running search", async ({ app, page }) => {
  await app.open(signed("v=1&mode=solve&size=62x62&move=plus&wrap=1"));
  await app.button("All on").click();
  await app.submit("111/111/111");
  await expect(app.headline).toHaveText("3 presses, proven fewest");
  await expect(page.locator("#search")).toBeHidden();
});
