// The libraries on the page's own thread, for calls that return at once. The rest go to a `Runner`.

import init from "../generated/engine.js";

export * as engine from "../generated/engine.js";

/** Undoes `base85` of `bundle.js`. */
function decode(text: string): ArrayBuffer {
  const digits = text.replaceAll("~", "\\");
  const words = new DataView(new ArrayBuffer((digits.length / 5) * 4));
  for (let at = 0, word = 0; at < digits.length; at++) {
    word = (at % 5 ? word * 85 : 0) + digits.charCodeAt(at) - 40;
    if (at % 5 === 4) words.setUint32(((at - 4) / 5) * 4, word);
  }
  return words.buffer.slice(4, 4 + words.getUint32(0));
}

const packed = decode(PACKED_ENGINE);
const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));

export const wasm: ArrayBuffer = await new Response(unpacked).arrayBuffer();
await init({ module_or_path: wasm });

export function randomSeed(): number {
  return Math.floor(Math.random() * 2 ** 32);
}
