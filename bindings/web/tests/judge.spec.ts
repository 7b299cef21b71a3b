// Judges' problems.

import { expect, sample, samplePath, test } from "./app.ts";

test.beforeEach(async ({ app }) => {
  await app.open();
  await app.choose("Judge");
});

test("the four classic games are answered and explained", async ({ app, page }) => {
  for (const [problem, file, answer] of [
    ["boj1704", "fliptile.txt", "1 0 0 0 0\n0 0 0 0 1\n0 0 0 0 0\n0 1 0 0 0"],
    ["boj1285", "coins.txt", "3"],
    ["boj1080", "blocks.txt", "2"],
    ["boj1034", "lamps.txt", "3"],
  ]) {
    await page.locator("#problem").selectOption(problem);
    await page.getByLabel("Input").fill(sample(file));
    await app.button("Answer").click();
    await expect(page.locator("#answer")).toHaveJSProperty("textContent", answer);
    await expect(page.locator("#explanation")).toContainText("The two methods agree.");
  }
});

test("every problem answers its own example", async ({ app, page }) => {
  const problems = await page.locator("#problem option").count();
  expect(problems).toBeGreaterThanOrEqual(20);
  for (let index = 0; index < problems; index++) {
    await page.locator("#problem").selectOption({ index });
    await expect(page.locator("#answer")).toBeHidden();
    await app.button("Example").click();
    await expect(page.locator("#answer")).toBeVisible();
  }
});

test("a file's answer is saved as the judge wants it", async ({ app, page }) => {
  await page.locator("#problem").selectOption("lc-system");
  await page.locator("#judge-file").setInputFiles(samplePath("system.txt"));
  expect(`${await app.download("Save")}`).toBe("3\n01000\n11100\n10010\n11001\n");
  await expect(page.locator("#explanation")).toBeHidden();
});

test("a mistake is shown in its line, and a vast size is refused", async ({ app, page }) => {
  const notice = page.locator("#judge-notice");
  await page.locator("#problem").selectOption("boj1285");
  await page.getByLabel("Input").fill(sample("coins-mistyped.txt"));
  await app.button("Answer").click();
  await expect(notice).toContainText("Line 3, column 2: expected H or T, found O");
  await expect(notice.locator("mark")).toHaveText("O");

  // In 32 bits these would wrap around to 1, and their squares to 0.
  for (const size of ["4294967297", "65536"]) {
    await page.getByLabel("Input").fill(`${size}\nT\n`);
    await app.button("Answer").click();
    await expect(notice).toHaveText(/^Line \d/);
    await expect(page.locator("#answer")).toBeHidden();
  }
});

test("a long search shows its bounds, and a stopped one gives no answer", async ({ app, page }) => {
  let seed = 1;
  const coin = () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return "HT"[seed % 2];
  };
  const rows = Array.from({ length: 60 }, () => Array.from({ length: 60 }, coin).join(""));
  await page.locator("#problem").selectOption("boj1285");
  await page.getByLabel("Input").fill(["60", ...rows].join("\n"));
  await app.button("Answer").click();
  await expect(page.locator("#judge-bounds")).toHaveText(/^Best so far \d+, lower bound \d+/);
  await app.button("Stop").click();
  await expect(page.locator("#judge-notice")).toHaveText(
    /^Stopped before the proof\.Best so far \d+, lower bound \d+/,
  );
  await expect(page.locator("#answer")).toBeHidden();
});

test("a file or a long paste stays the input, without being laid out", async ({ app, page }) => {
  const [box, answer] = [page.getByLabel("Input"), page.locator("#answer")];
  await page.locator("#judge-file").setInputFiles(samplePath("coins.txt"));
  await expect(page.locator("#judge-notice")).toHaveText(/^Line \d/);
  await expect(box).toHaveAttribute("placeholder", /The input is coins.txt/);
  await page.locator("#problem").selectOption("boj1285");
  await app.button("Answer").click();
  await expect(answer).toHaveText("3");

  await box.focus();
  await app.paste(`2\nHT\nHH${"\n".repeat(200_000)}`);
  await expect(answer).toHaveText("1");
  await expect(box).toHaveValue("");

  await box.fill("1\nH");
  await app.button("Answer").click();
  await expect(answer).toHaveText("0");
  await app.paste("2\nHT\nHH");
  await expect(answer).toHaveText("1");
  await expect(box).toHaveValue("2\nHT\nHH");
});
