// Puts the page, its worker and the WebAssembly of `generated/` into one file.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const OUTPUT = "dist/flipsolve.html";

function bundle(entry, options) {
  const settings = { bundle: true, minify: true, write: false, ...options };
  return buildSync({ entryPoints: [`page/${entry}`], ...settings }).outputFiles[0].text;
}

function hash(text) {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}

const packed = gzipSync(readFileSync("generated/engine_bg.wasm"), { level: 9 });
const define = {
  PACKED_ENGINE: JSON.stringify(packed.toString("base64")),
  WORKER_SCRIPT: JSON.stringify(bundle("work/worker.ts", { format: "iife", target: "es2022" })),
};
const script = bundle("main.ts", { format: "esm", target: "es2022", define });
const style = bundle("style/style.css");

// The browser itself then keeps the page off the network, and from running any other script.
const policy = [
  "default-src 'none'",
  `script-src ${hash(script)} 'wasm-unsafe-eval'`,
  `style-src ${hash(style)}`,
  "worker-src blob:",
  "img-src data:",
  "base-uri 'none'",
  "form-action 'none'",
];
const head = `<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
<style>${style}</style>
<script type="module">${script}</script>`;
const page = readFileSync("page/index.html", "utf8").replace("<!-- bundle -->", () => head);

mkdirSync("dist", { recursive: true });
writeFileSync(OUTPUT, page);
console.log(`bindings/web/${OUTPUT}: ${Buffer.byteLength(page)} bytes`);
