// Runs the calls that may take long, one at a time.

import { explain, generate, initSync, judge, picture, read, solve } from "../generated/engine.js";
import type { Answer, Bounds, Failure } from "./model.ts";
import { beginJob } from "./progress.ts";

const tasks = { explain, generate, judge, picture, read, solve };

export type Tasks = typeof tasks;
export type Order = { wasm: ArrayBuffer } | { task: keyof Tasks; args: unknown[] };
export type Reply =
  { bounds: Bounds } | { interim: Answer } | { result: unknown } | { failure: Failure };

function carryOut(order: Order): void {
  if ("wasm" in order) {
    initSync({ module: order.wasm });
    return;
  }
  beginJob();
  postMessage({ result: Reflect.apply(tasks[order.task], undefined, order.args) } satisfies Reply);
}

addEventListener("message", ({ data }: MessageEvent<Order>) => {
  try {
    carryOut(data);
  } catch (error) {
    const crash = { message: `the solver failed, perhaps for lack of memory (${error})` };
    postMessage({ failure: error instanceof Error ? crash : (error as Failure) } satisfies Reply);
  }
});
