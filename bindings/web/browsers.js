// How the tests and the benchmark start a browser: the one that $CHROMIUM or $FIREFOX names, or the
// system's.

import { execSync } from "node:child_process";

function find(variable, names) {
  return (
    process.env[variable] ??
    execSync(`command -v ${names.join(" || command -v ")}`)
      .toString()
      .trim()
  );
}

export function chromiumOptions() {
  return {
    executablePath: find("CHROMIUM", ["chromium"]),
    args: ["--disable-gpu", "--disable-quic"],
  };
}

export function firefoxOptions() {
  return {
    browser: "firefox",
    executablePath: find("FIREFOX", ["firefox-esr", "firefox"]),
    // Back then loads the page anew, which is the harder case, and the one that Puppeteer can follow.
    extraPrefsFirefox: { "browser.sessionhistory.max_total_viewers": 0 },
  };
}
