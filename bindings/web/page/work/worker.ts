// Runs the calls that may take long, one at a time. A search posts its progress from Rust.

import {
  explain,
  generate,
  initSync,
  judge,
  picture,
  read,
  solve,
} from "../../generated/engine.js";
import type { Failure } from "../model.ts";

const tasks = { explain, generate, judge, picture, read, solve };

export type Tasks = typeof tasks;
export type Request = { wasm: ArrayBuffer } | { task: keyof Tasks; args: unknown[] };
export type Reply = { progress: unknown } | { result: unknown } | { failure: Failure };

function carryOut(request: Request): void {
  if ("wasm" in request) {
    initSync({ module: request.wasm });
    return;
  }
  const result = Reflect.apply(tasks[request.task], undefined, request.args);
  postMessage({ result } satisfies Reply);
}

addEventListener("message", ({ data }: MessageEvent<Request>) => {
  try {
    carryOut(data);
  } catch (error) {
    const crash = { message: `the solver failed, perhaps for lack of memory (${error})` };
    postMessage({ failure: error instanceof Error ? crash : (error as Failure) } satisfies Reply);
  }
});
