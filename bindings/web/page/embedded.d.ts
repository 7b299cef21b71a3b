// What `bundle.js` writes into the page's script.

/** The WebAssembly, packed by gzip, in base 85. */
declare const PACKED_ENGINE: string;
/** The bundle of `worker.ts`. */
declare const WORKER_SCRIPT: string;
