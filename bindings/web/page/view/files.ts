// Bytes in from a file or a paste, and out to a download.

import { byId } from "./dom.ts";

/** Twice the largest input that any of the judges gives. */
const MOST_MEGABYTES = 64;
/** A longer text is used without being shown, since laying it out would freeze the page. */
export const LONGEST_SHOWN = 200_000;

export async function bytesOf(input: Blob | string): Promise<Uint8Array> {
  const blob = new Blob([input]);
  if (blob.size > MOST_MEGABYTES * 2 ** 20) {
    throw { message: `an input has at most ${MOST_MEGABYTES} MiB here` };
  }
  return new Uint8Array(await blob.arrayBuffer());
}

/** Makes the button `#{name}-open` ask for a file, through the input `#{name}-file`. */
export function onFile(name: string, use: (file: File) => unknown): void {
  const input = byId(`${name}-file`, HTMLInputElement);
  byId(`${name}-open`).addEventListener("click", () => input.click());
  input.addEventListener("change", () => {
    const file = input.files?.[0];
    // Without this, the same file could not be chosen twice.
    input.value = "";
    if (file) use(file);
  });
}

export function download(name: string, content: BlobPart, type: string): void {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
