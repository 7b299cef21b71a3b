// How the tests and the benchmark start a browser: the one that $CHROMIUM names, or the system's.

import { execSync } from "node:child_process";

export const launchOptions = {
  executablePath: process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim(),
  args: ["--disable-gpu", "--disable-quic"],
};
