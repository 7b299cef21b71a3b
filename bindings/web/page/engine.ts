// The libraries on the page's own thread, for calls that return at once. The rest go to a `Runner`.

import init from "../generated/engine.js";

export * as engine from "../generated/engine.js";

const packed = Uint8Array.from(atob(PACKED_ENGINE), (byte) => byte.charCodeAt(0));
const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));

export const wasm: ArrayBuffer = await new Response(unpacked).arrayBuffer();
await init({ module_or_path: wasm });

export function randomSeed(): number {
  return Math.floor(Math.random() * 2 ** 32);
}
