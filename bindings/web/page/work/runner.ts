// A worker, seen from the page: it does one job at a time, and a new job replaces the old.

import { wasm } from "../engine.ts";
import type { Answer, Bounds } from "../model.ts";
import type { Reply, Request, Tasks } from "./worker.ts";

const script = URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));

type Progress<Task> = Task extends "solve" ? Answer : Bounds;

/** Most jobs end sooner than this. Waiting for one is cheaper than a new worker for each fast tap. */
const GRACE_MS = 300;

interface Job {
  readonly request: Request;
  hear(reply: Reply): void;
}

export class Runner {
  #worker: Worker | undefined;
  /** What the worker is doing, and what it should be. */
  #running: Job | undefined;
  #wanted: Job | undefined;
  #graceTimer: number | undefined;
  #hasRunLong = false;

  /** The result of a task. The promise of one that is abandoned never settles. */
  run<Task extends keyof Tasks>(
    task: Task,
    args: Parameters<Tasks[Task]>,
    onProgress?: (progress: Progress<Task>) => void,
  ): Promise<ReturnType<Tasks[Task]>> {
    return new Promise((resolve, reject) => {
      const hear = (reply: Reply): void => {
        if ("progress" in reply) onProgress?.(reply.progress as Progress<Task>);
        else if ("failure" in reply) reject(reply.failure);
        else resolve(reply.result as ReturnType<Tasks[Task]>);
      };
      this.#want({ request: { task, args }, hear });
    });
  }

  abandon(): void {
    this.#want(undefined);
  }

  /** A busy worker takes no messages, so it is ended unless it soon finishes. */
  #want(job: Job | undefined): void {
    this.#wanted = job;
    if (this.#running) this.#graceTimer ??= setTimeout(() => this.#next(false), GRACE_MS);
    else this.#next(true);
  }

  #receive(reply: Reply): void {
    const job = this.#running === this.#wanted ? this.#running : undefined;
    if ("progress" in reply) {
      this.#hasRunLong = true;
    } else {
      if (job) this.#wanted = undefined;
      // WebAssembly never gives back the memory of a long search, and may not survive a failure.
      this.#next("result" in reply && !this.#hasRunLong);
    }
    job?.hear(reply);
  }

  #next(keepsWorker: boolean): void {
    clearTimeout(this.#graceTimer);
    [this.#graceTimer, this.#hasRunLong, this.#running] = [undefined, false, this.#wanted];
    if (!keepsWorker) {
      this.#worker?.terminate();
      this.#worker = undefined;
    }
    if (!this.#running) return;
    this.#worker ??= this.#start();
    this.#worker.postMessage(this.#running.request);
  }

  #start(): Worker {
    const worker = new Worker(script);
    const receive = (reply: Reply): void => {
      if (worker === this.#worker) this.#receive(reply);
    };
    worker.onmessage = ({ data }) => receive(data);
    worker.onerror = () => receive({ failure: { message: "the solver failed" } });
    worker.postMessage({ wasm } satisfies Request);
    return worker;
  }
}
