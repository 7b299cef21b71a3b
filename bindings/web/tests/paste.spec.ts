// Boards from text and files.

import { gzipSync } from "node:zlib";
import { expect, sample, samplePath, signed, test } from "./app.ts";

test.beforeEach(({ app }) => app.solve("101/010"));

test("a board is read as people have it", async ({ app }) => {
  for (const [text, cells] of [
    ["My level\r\n#;#;#\r\n.;#;.\r\n", "111/010"],
    ["array([[1, 0],\n       [1, 1]])", "10/11"],
    ["[[true, false, false]]", "100"],
    ["_x_\nx-x", "_1_/101"],
  ]) {
    await app.submit(text);
    await app.expectCells("lit", cells);
  }
});

test("one tap says which of two unknown symbols is lit", async ({ app }) => {
  for (const [lit, cells] of [
    ["🟨", "01/11/00"],
    ["⬛", "10/00/11"],
  ]) {
    await app.submit("⬛🟨\n🟨🟨\n⬛⬛");
    await app.button(`${lit} is lit`).click();
    await app.expectCells("lit", cells);
    await expect(app.toast).toBeEmpty();
  }
});

test("a text with two readings is read only once a tap has chosen", async ({ app }) => {
  await app.submit("XOX\n110\n011");
  await expect(app.toast).toContainText("Line 1");
  expect(await app.read("lit")).toBe("101/010");
  await app.button("Assume this line is a title").click();
  await app.expectCells("lit", "110/011");
  await app.submit("11\n10\n\n01\n11");
  await app.button("Read it as a pack").click();
  await expect(app.toast).toHaveText("Read a pack of 2 boards.");
});

test("what stands under Symbols holds for one paste", async ({ app, page }) => {
  await page.getByText("Symbols", { exact: true }).click();
  await page.getByLabel("The dark character").fill("10");
  await app.submit("110\n100");
  await app.expectCells("lit", "001/011");
  await app.submit("1,1,0\n1,0,0");
  await app.expectCells("lit", "110/100");
});

test("a paste keeps a drawn target, or says why it cannot", async ({ app }) => {
  await app.select("Target", "Drawn");
  await app.cell(1, 2).click();
  await app.submit("111/000");
  await app.expectCells("lit", "111/000");
  await app.expectCells("to end lit", "010/000");
  await app.submit("111/000/111");
  await expect(app.toast).toContainText("The drawn target is for another size");
  await app.expectCells("to end lit", "000/000/000");
});

test("a file is opened, packed or in UTF-16", async ({ app, page }) => {
  const chooser = page.waitForEvent("filechooser");
  await app.button("Open a file").click();
  await (await chooser).setFiles(samplePath("heart.txt"));
  await expect(app.headline).toHaveText(/^18 presses/);

  const buffer = gzipSync(Buffer.from("\ufeff1 1 0\r\n", "utf16le"));
  await page.locator("#paste-file").setInputFiles({ name: "board.gz", mimeType: "", buffer });
  await app.expectCells("lit", "110");
});

test("a paste anywhere on the page is read", async ({ app }) => {
  await app.choose("Play");
  await app.paste("11\n1?");
  await expect(app.toast).toContainText("Line 2, column 2");
  expect(await app.read("press")).toBe("000/000");
  await app.paste("11\n10");
  await app.expectCells("press", "10/00");
});

test("a file is dropped on the page", async ({ app, page }) => {
  const dataTransfer = await page.evaluateHandle(() => {
    const dropped = new DataTransfer();
    dropped.items.add(new File(["11\n10\n"], "board.txt"));
    return dropped;
  });
  await page.locator("#frame").dispatchEvent("drop", { dataTransfer });
  await app.expectCells("press", "10/00");
});

test("a pack offers its boards by title", async ({ app }) => {
  await app.submit(sample("pack.txt"));
  await app.expectCells("lit", "00000/10000/11000/11100/10010");
  await expect(app.toast).toHaveText("Read a pack of 4 boards.");
  await app.select("Board of the pack", "Level 3: The hardest");
  await expect(app.headline).toHaveText("15 presses, proven fewest");
  await app.select("Board of the pack", "Level 4: A mistake");
  await expect(app.headline).toHaveText("No solution");
});

test("a pack's menu names the board on the screen, or none", async ({ app, page }) => {
  const chosen = page.locator("#pack option:checked");
  await app.submit(sample("pack.txt"));
  await app.select("Board of the pack", "Level 3: The hardest");
  await app.button("All on").click();
  await expect(chosen).toHaveText("Choose one of 4");
  await app.button("Undo").click();
  await page.reload();
  await expect(chosen).toHaveText("Level 3: The hardest");
  await app.button("Undo").click();
  await expect(chosen).toHaveText("Level 1: Warm-up");
  await app.button("Undo").click();
  await expect(page.locator("#pack")).toBeHidden();
});

test("a pack can be played, under the target that was chosen since", async ({ app }) => {
  await app.submit("One\n11\n10\n\nTwo\n000\n000\n000");
  await app.expectCells("lit", "11/10");
  await app.select("Target", "Lights on");
  await app.choose("Play");
  await app.select("Board of the pack", "Two");
  await app.expectCells("lit", "000/000/000");
  await app.settled();
  await expect(app.headline).toHaveText("Turn every light on");
  expect(await app.read("press")).toBe("000/000/000");
});

test("a link is found in a line of text, and replaces a pack", async ({ app, page }) => {
  const link = signed("v=1&mode=solve&size=1x4&move=plus&lights=9");
  for (const text of [
    `Try (https://example.org/${link}).`,
    `/my files/a.html${link}`,
    link.slice(1),
    `${link}.`,
    `https://example.org/${link.slice(0, 20)}\r\n${link.slice(20)}`,
    `> https://exam\n> ple.org/${link.slice(0, -3)}\n> ${link.slice(-3)})`,
  ]) {
    await app.submit(`from a.html${link}\n11\n10\n\nTwo\n11\n11`);
    await expect(page.locator("#pack")).toBeVisible();
    await app.submit(text);
    await app.expectCells("lit", "1001");
    await expect(page.locator("#pack")).toBeHidden();
  }
  await app.submit(`Try this one:\n${signed("v=1&mode=solve&size=1x2&move=plus")}\nBye`);
  await app.button("Open its link").click();
  await app.expectCells("lit", "00");
  await app.submit("v=[1 0; 1 1]");
  await app.expectCells("lit", "10/11");
});

test("a message about a text goes when the board changes", async ({ app }) => {
  await app.submit("1?");
  await expect(app.toast).toContainText("Line 1");
  await app.button("All on").click();
  await expect(app.toast).toBeEmpty();
});

test("a good paste ends every earlier message", async ({ app, page }) => {
  await page.evaluate(() => location.assign("#v=1&mode=play"));
  await expect(app.toast).toContainText("This link is damaged");
  await app.submit("11/10");
  await app.expectCells("lit", "11/10");
  await expect(app.toast).toBeEmpty();
  await app.resize(2, 500);
  await expect(app.toast).toContainText("not 2×500");
  await app.submit(signed("v=1&mode=solve&size=1x4&move=plus&lights=9"));
  await expect(app.toast).toBeEmpty();
});

test("a board that is done does not point to dots", async ({ app }) => {
  await app.submit("00/00");
  await expect(app.detail).toHaveText("Choose Set lights to copy your board, or paste one.");
});

test("a game of Flip keeps its own moves, also over a reload", async ({ app, page }) => {
  await app.submit(sample("flip.txt"));
  await app.expectCells("press", "0100/1001/0010");
  await page.reload();
  await app.expectCells("press", "0100/1001/0010");
  await app.pressDots();
  await app.expectCells("lit", "1111/1111/1111");
});

test("bad text gets its place and its cause, and the board stays", async ({ app, page }) => {
  const notice = app.toast;
  for (const [text, message] of [
    ["110\n1?0\n011", /^Line 2, column 2: expected .*, found \?/],
    ["", /a board/],
    ["1".repeat(129), /1 to 128 rows and columns, not 1×129/],
    ["Level\n11\n10\n\n".repeat(1001), /at most 1000 boards/],
    [`21x20:${"0".repeat(44_100)},${"0".repeat(105)}`, /at most 400 cells here; this one has 420/],
    ["4294967295x4294967295:0,0", /expected a matrix of length/],
  ] as const) {
    await app.submit(text);
    await expect(notice).toHaveText(message);
    expect(await app.read("lit")).toBe("101/010");
  }
  await page.locator("#paste-file").evaluate((input: HTMLInputElement) => {
    const chosen = new DataTransfer();
    chosen.items.add(new File([new Uint8Array(2 ** 26 + 1)], "huge.txt"));
    input.files = chosen.files;
    input.dispatchEvent(new Event("change"));
  });
  await expect(notice).toHaveText("An input has at most 64 MiB here.");
});

test("pasted markup stays text", async ({ app, page }) => {
  const [notice, title] = [app.toast, "<img src=y onerror=f()>"];
  await app.submit(`${title}\n11\n10\n\n<em>Two</em>\n01\n11`);
  await expect(page.locator("#pack option:enabled")).toHaveText([title, "<em>Two</em>"]);
  await app.submit("<em>Title</em>\n11\n10");
  await expect(notice).toContainText("skipped the title <em>Title</em>");
  await app.submit("11\n1<img src=y>");
  await expect(notice.locator("pre")).toHaveText("1<img src=y>");
  await expect(page.locator("img, em")).toHaveCount(0);
});

test("a number pasted into a size is that size, also with a line's end", async ({ app, page }) => {
  await app.submit("11/10");
  await app.expectCells("lit", "11/10");
  await page.getByRole("spinbutton", { name: "Columns" }).selectText();
  await app.paste("10\n");
  await page.keyboard.press("Enter");
  await app.expectCells("lit", "1100000000/1000000000");
});

test("a paste outside the box spares text in it that was never read", async ({ app, page }) => {
  await app.solve("1");
  const draft = page.locator("#draft");
  await draft.blur();
  await app.paste("11\n10");
  await expect(draft).toHaveValue("11\n10");
  await draft.fill("101\n01");
  await draft.blur();
  await app.paste("01\n10");
  await app.expectCells("lit", "01/10");
  await expect(draft).toHaveValue("101\n01");
});
