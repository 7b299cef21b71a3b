// Times the proof of all-lit 61×61 in the built page, against the command on one portable thread.
//
// Usage: node bindings/web/bench.js FLIPSOLVE

import { execFileSync } from "node:child_process";
import { chromium } from "@playwright/test";
import { chromiumOptions } from "./browsers.js";

const ROUNDS = 5;
const SIDE = "61";
const PROVEN = "1629 presses, proven fewest";

function timeCommand(binary) {
  const flags = ["--size", `${SIDE}x${SIDE}`, "--threads", "1", "--backend", "portable"];
  const start = performance.now();
  execFileSync(binary, ["solve", ...flags], { stdio: "ignore" });
  return performance.now() - start;
}

/** From the click on "All on" until the answer is stated, and until its dots have been drawn. */
function clickAndWait(proven) {
  const headline = document.getElementById("headline");
  const start = performance.now();
  return new Promise((resolve) => {
    new MutationObserver(() => {
      if (headline.textContent !== proven) return;
      const stated = performance.now() - start;
      requestAnimationFrame(() => setTimeout(() => resolve([stated, performance.now() - start])));
    }).observe(headline, { childList: true });
    document.getElementById("all-on").click();
  });
}

/** Each round has a fresh page, whose WebAssembly has run no search yet. */
async function timePage(browser) {
  const page = await browser.newPage();
  await page.goto(new URL("dist/flipsolve.html", import.meta.url).href);
  await page.getByRole("radio", { name: "Solve" }).check();
  await page.locator("#all-off").click();
  for (const side of ["#rows", "#cols"]) {
    await page.locator(side).fill(SIDE);
    await page.locator(side).press("Enter");
  }
  await page.waitForTimeout(500);
  const times = await page.evaluate(clickAndWait, PROVEN);
  await page.close();
  return times;
}

const binary = process.argv[2];
if (!binary) throw new Error("name the flipsolve binary to compare with");

const browser = await chromium.launch(chromiumOptions());
const rounds = [];
while (rounds.length < ROUNDS) rounds.push([timeCommand(binary), ...(await timePage(browser))]);
await browser.close();

const names = ["the command", "the page, to the proof", "the page, with its dots drawn"];
const least = names.map((_, column) => Math.min(...rounds.map((round) => round[column])));
console.log(`Chromium ${browser.version()}\n\n| All-lit 61×61 | Time | Ratio |\n|---|---|---|`);
for (const [row, time] of least.entries()) {
  console.log(`| ${names[row]} | ${time.toFixed(0)} ms | ${(time / least[0]).toFixed(1)}× |`);
}
