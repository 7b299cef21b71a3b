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

/** Five characters from `(` on for every four bytes, after their count: a sixteenth less than base64. */
function base85(bytes) {
  const padded = Buffer.concat([Buffer.alloc(4), bytes, Buffer.alloc(-bytes.length & 3)]);
  padded.writeUInt32BE(bytes.length);
  const digitAt = (_, at) =>
    Math.floor(padded.readUInt32BE(4 * Math.floor(at / 5)) / 85 ** (4 - (at % 5))) % 85;
  const digits = Uint8Array.from({ length: (padded.length / 4) * 5 }, digitAt);
  return Buffer.from(digits.map((digit) => digit + 40))
    .toString()
    .replaceAll("\\", "~");
}

const packed = gzipSync(readFileSync("generated/engine_bg.wasm"), { level: 9 });
const define = {
  PACKED_ENGINE: JSON.stringify(base85(packed)),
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
