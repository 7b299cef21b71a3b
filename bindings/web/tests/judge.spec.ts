// Judges' problems.

import { expect, sample, samplePath, signed, test } from "./app.ts";

function coins(side: number) {
  let seed = 1;
  const coin = () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return "HT"[seed % 2];
  };
  const rows = Array.from({ length: side }, () => Array.from({ length: side }, coin).join(""));
  return [side, ...rows].join("\n");
}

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

test("the other problems with plus-shaped presses are explained too", async ({ app, page }) => {
  await page.locator("#problem").selectOption("boj14939");
  await app.button("Example").click();
  await expect(page.locator("#explanation")).toContainText("Lights Out, 10x10");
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
  await page.locator("#problem").selectOption("boj1285");
  await page.getByLabel("Input").fill(coins(60));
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
  await page.reload();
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

test("a stopped explanation casts no doubt on the answer", async ({ app, page }) => {
  await page.locator("#problem").selectOption("boj1285");
  await page.getByLabel("Input").fill(coins(20));
  // In the turn in which the answer appears, so that no explanation can come between.
  await page.locator("#answer").evaluate((answer) => {
    const stop = () => document.getElementById("explanation-stop")?.click();
    new MutationObserver(stop).observe(answer, { childList: true });
  });
  await app.button("Answer").click();
  await expect(page.locator("#explanation")).toContainText("Stopped before it was ready");
  await expect(page.locator("#answer")).toHaveText(/^\d+$/);
  await expect(page.locator("#judge-notice")).toBeEmpty();
});

test("a sample under the wrong problem is one tap from its answer", async ({ app, page }) => {
  await page.getByLabel("Input").fill(sample("lamps.txt"));
  await app.button("Answer").click();
  await app.button("Read as boj1034").click();
  await expect(page.locator("#problem")).toHaveValue("boj1034");
  await expect(page.locator("#answer")).toHaveText("3");
});

test("Undo brings back the input that Example or a paste replaced", async ({ app, page }) => {
  const box = page.getByLabel("Input");
  await box.fill("my own");
  await app.button("Example").click();
  await app.paste("1 1\n1");
  await expect(box).toHaveValue("1 1\n1");
  await page.reload();
  await app.button("Undo").click();
  await page.keyboard.press("Control+z");
  await expect(box).toHaveValue("my own");
});

test("Undo brings back an answered input with its problem", async ({ app, page }) => {
  const box = page.getByLabel("Input");
  await box.fill("1 1\n1");
  await app.button("Answer").click();
  await page.locator("#problem").selectOption("boj1285");
  await box.fill("1\nH");
  await app.button("Undo").press("Enter");
  await expect(box).toHaveValue("1 1\n1");
  await expect(page.locator("#problem")).toHaveValue("boj1704");
});

test("Ctrl-Z in the box undoes typing, and otherwise a replaced input", async ({ app, page }) => {
  const box = page.getByLabel("Input");
  await box.fill("my own");
  await app.button("Example").click();
  const example = await box.inputValue();
  await box.press("Control+z");
  await expect(box).toHaveValue("my own");
  await box.press("Control+y");
  await expect(box).toHaveValue(example);
  await box.press("Control+a");
  await box.pressSequentially("12");
  await box.press("ArrowLeft");
  await box.press("Delete");
  await box.press("Control+z");
  await expect(box).toHaveValue("12");
});

test("a pasted link opens its board, and leaves the input alone", async ({ app, page }) => {
  await page.getByLabel("Input").fill("my own");
  await page.getByLabel("Input").blur();
  await app.paste(`https://example.org/${signed("v=1&mode=solve&size=1x4&move=plus&lights=9")}`);
  await app.expectCells("lit", "1001");
  await app.choose("Judge");
  await expect(page.getByLabel("Input")).toHaveValue("my own");
});
