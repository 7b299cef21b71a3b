// The tests open the built file from disk.

import { defineConfig } from "@playwright/test";
import { chromiumOptions } from "./browsers.js";

export default defineConfig({
  testDir: "tests",
  forbidOnly: true,
  workers: 1,
  reporter: "list",
  // No test measures time, so these are long enough for a machine that is slow and busy.
  timeout: 300_000,
  expect: { timeout: 60_000 },
  use: { launchOptions: chromiumOptions(), reducedMotion: "reduce" },
});
