// A worker, seen from the page: it does one job at a time, and a new job replaces the old.

import { wasm } from "./engine.ts";
import type { Answer, Bounds } from "./model.ts";
import type { Order, Reply, Tasks } from "./worker.ts";

const script = URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));

interface Job {
  bounds?: Bounds;
  resolve(result: unknown): void;
  reject(failure: unknown): void;
}

export class Runner {
  readonly #onProgress: (interim?: Answer) => void;
  #worker: Worker | undefined;
  #job: Job | undefined;

  /** `onProgress` hears of new bounds, and of each answer that a search hands in on its way. */
  constructor(onProgress: (interim?: Answer) => void = () => {}) {
    this.#onProgress = onProgress;
  }

  get isBusy(): boolean {
    return this.#job !== undefined;
  }

  /** Where the running search stands, once it has said. */
  get bounds(): Bounds | undefined {
    return this.#job?.bounds;
  }

  /** The result of a task, or `undefined` if it was abandoned. */
  run<T extends keyof Tasks>(
    task: T,
    ...args: Parameters<Tasks[T]>
  ): Promise<ReturnType<Tasks[T]> | undefined> {
    this.abandon();
    return new Promise((resolve, reject) => {
      this.#job = { resolve, reject };
      this.#worker ??= this.#start();
      this.#worker.postMessage({ task, args } satisfies Order);
    });
  }

  abandon(): void {
    if (this.#job) this.#end({ keepsWorker: false })?.resolve(undefined);
  }

  #start(): Worker {
    const worker = new Worker(script);
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if (worker === this.#worker) this.#receive(data);
    };
    worker.onerror = () => {
      if (worker === this.#worker) this.#receive({ failure: { message: "the solver failed" } });
    };
    worker.postMessage({ wasm } satisfies Order);
    return worker;
  }

  #receive(reply: Reply): void {
    if ("failure" in reply) {
      this.#end({ keepsWorker: false })?.reject(reply.failure);
    } else if ("result" in reply) {
      // WebAssembly never gives back the memory that a long search took.
      this.#end({ keepsWorker: !this.bounds })?.resolve(reply.result);
    } else if ("interim" in reply) {
      this.#onProgress(reply.interim);
    } else if (this.#job) {
      this.#job.bounds = reply.bounds;
      this.#onProgress();
    }
  }

  #end({ keepsWorker }: { keepsWorker: boolean }): Job | undefined {
    const job = this.#job;
    this.#job = undefined;
    if (!keepsWorker) {
      this.#worker?.terminate();
      this.#worker = undefined;
    }
    return job;
  }
}

export function describeBounds({ best, lowerBound, wait }: Bounds): string {
  const estimate = wait ? ` The proof needs ${wait} more.` : "";
  return `Best so far ${best}, lower bound ${lowerBound}.${estimate}`;
}
