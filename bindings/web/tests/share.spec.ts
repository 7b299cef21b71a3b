// Links and pictures.

import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, FILE, signed, test } from "./app.ts";

/** People hold links like these. Never change or remove one: a new version adds its own. */
const STORED = [
  {
    link: "#v=1&mode=solve&size=3x3&move=plus&lights=d58&check=ff177ecc",
    cells: { lit: "110/101/011", press: "100/000/001" },
  },
  {
    link: "#v=1&mode=play&size=2x3&move=hex&lights=d0&check=7c5e1aed",
    cells: { lit: "110/100", press: "000/000" },
  },
  {
    link: "#v=1&mode=solve&size=2x4&move=000/011/000&wrap=1&lights=80&holes=04&target=10&check=df9d28fc",
    cells: { lit: "1000/0_00", "to end lit": "0001/0_00", press: "0001/0_00" },
  },
  {
    link: "#v=1&mode=solve&size=1x3&move=plus&buttons=cc8&lights=2&target=e&check=2d8e8b01",
    cells: { lit: "001", press: "100" },
  },
];

const [{ link: SOUND }] = STORED;

for (const { link, cells } of STORED) {
  test(`the stored link ${link} opens whole`, async ({ app, page }) => {
    await app.open(link);
    for (const [word, expected] of Object.entries(cells)) await app.expectCells(word, expected);
    expect(new URL(page.url()).hash).toBe(link);
  });
}

test("a copied link survives a reload, and opens when pasted", async ({ app, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await app.solve("1_01/0110");
  await app.select("Move", "Knight");
  await app.button("Copy link").click();
  await expect(app.toast).toContainText("Link copied");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(link).toBe(FILE.href + signed("v=1&mode=solve&size=2x4&move=knight&lights=96&holes=40"));

  await page.reload();
  await app.expectCells("lit", "1_01/0110");
  await expect(page.getByRole("combobox", { name: "Move" })).toHaveValue("knight");
  await app.button("All off").click();
  await app.submit(link.replace(FILE.href, "file:///elsewhere/page.html"));
  await app.expectCells("lit", "1_01/0110");
});

test("a damaged link gets a message, and the board stays", async ({ app, page }) => {
  await app.open(SOUND);
  for (const [link, message] of [
    [SOUND.slice(0, -20), "its end is cut off"],
    [SOUND.replace("d58", "d48"), "part of it was changed"],
    ["#<img src=y onerror=f()>", "v= is missing"],
    ["#v=3&anything", "version 3, and needs a newer page"],
    [signed("v=1&mode=solve&size=3x3&move=bishop"), "its move is unknown"],
    [signed("v=1&mode=solve&size=3x3&move=111111"), "at most 5 rows and columns"],
    [signed("v=1&mode=solve&size=65536x65536&move=plus"), "1 to 128 rows and columns"],
    [signed("v=1&mode=solve&size=3x3&move=plus&lights=d5"), "lights= does not fit"],
    [signed("v=1&mode=solve&size=3x3&move=plus&lights=d59"), "lights= does not fit"],
    [signed("v=1&mode=solve&size=3x3&move=plus&costs=1"), "unknown or out of place"],
  ]) {
    await page.evaluate((link) => location.assign(link), link);
    await expect(app.toast).toContainText(message);
    expect(await app.read("lit")).toBe("110/101/011");
    expect(await page.evaluate(() => location.hash)).toBe(SOUND);
    await app.button("Dismiss the message").click();
  }
});

test("a page that opens on a damaged link says so, and offers a level", async ({ app }) => {
  await app.open(SOUND.slice(0, -1));
  await expect(app.toast).toContainText("This link is damaged");
  await expect(app.headline).toHaveText("Turn every light off");
});

test("the picture is saved, and a level's does not show its answer", async ({ app }) => {
  await app.open(SOUND);
  expect(`${(await app.download("Save PNG")).subarray(1, 4)}`).toBe("PNG");
  const solved = `${await app.download("Save SVG")}`;
  expect(solved).toContain("2 presses, the only solution");
  expect(solved).toContain(">press<");
  await app.choose("Play");
  expect(`${await app.download("Save SVG")}`).not.toContain(">press<");
});

test("a picture has the rules, and after a win the board that was solved", async ({ app }) => {
  await app.open(STORED[2].link);
  await app.pressDots();
  const picture = `${await app.download("Save SVG")}`;
  for (const text of ["1 press,", "Move: 000/011/000", "The edges wrap around", "to end lit"]) {
    expect(picture).toContain(`>${text}`);
  }
  await app.choose("Play");
  expect(`${await app.download("Save SVG")}`).toContain(">solved in 1 press<");
});

test("a link in the address bar may end in a full stop or a bracket, or be broken", async ({
  app,
  page,
}) => {
  for (const link of [`${SOUND}.`, `${SOUND})`, SOUND.replace("&move", "%0A%20&move")]) {
    await page.goto("about:blank");
    await app.open(link);
    await app.expectCells("press", "100/000/001");
  }
});

test("without storage, a reload still has the board", async ({ app, page }) => {
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("cookies are blocked", "SecurityError");
    };
    Object.defineProperty(window, "sessionStorage", { get });
  });
  await app.open(SOUND);
  await app.cell(1, 1).click();
  await page.reload();
  await app.expectCells("lit", "000/001/011");
});

test("a game is kept over a reload, however large the boards before it", async ({ app, page }) => {
  await app.open(signed("v=1&mode=solve&size=128x128&move=1"));
  await page.evaluate(() => {
    for (let times = 0; times < 120; times++) document.getElementById("all-off")?.click();
  });
  await app.submit(`Level\n${`${"10".repeat(64)}\n`.repeat(128)}`.repeat(120));
  await expect(page.locator("#pack")).toBeVisible();
  await page.locator("#board .cell").first().click();
  await page.reload();
  await expect(page.locator("#made")).toHaveText("1");
});

test("a static host is asked for the one file", async ({ app, page }) => {
  const asked: unknown[] = [];
  const server = createServer((request, response) => {
    asked.push(request.url);
    response.setHeader("Content-Type", "text/html").end(readFileSync(FILE));
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  try {
    await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/page.html${SOUND}`);
    await app.expectCells("press", "100/000/001");
    expect(asked).toEqual(["/page.html"]);
  } finally {
    server.closeAllConnections();
    server.close();
  }
});
