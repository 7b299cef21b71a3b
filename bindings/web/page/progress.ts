// What a search tells the page while it runs in a worker. The Rust in `search.rs` calls these.

import type { Answer } from "./model.ts";
import type { Reply } from "./worker.ts";

const INTERVAL_MS = 200;

let due = 0;

export function beginJob(): void {
  due = performance.now() + INTERVAL_MS;
}

export function report(best: number, lowerBound: number, wait: string | undefined): void {
  if (performance.now() < due) return;
  postMessage({ bounds: { best, lowerBound, wait } } satisfies Reply);
  due = performance.now() + INTERVAL_MS;
}

export function handIn(interim: Answer): void {
  postMessage({ interim } satisfies Reply);
}
