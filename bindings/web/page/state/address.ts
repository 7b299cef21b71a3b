// Each entry of the browser's history has a state of its own, which a reload or Back returns to.
//
// The entry holds only a name for that state. Its address is a link to the board, for everyone else.

import { findLink, linkOf, openLink } from "./links.ts";
import { load, save } from "./saved.ts";
import { act, current, watch } from "./store.ts";

/** Safari allows 100 changes of the address in 30 s, and the others 200 in 10 s. */
const BURST = 30;
const INTERVAL_MS = 500;

let entry = "";
/** When the changes so far would have ended, had each waited for its interval. */
let paidUntil = 0;
let timer = 0;

function writeAddress(): void {
  clearTimeout(timer);
  const hash = `#${linkOf(current())}`;
  if (hash === location.hash) return;
  const now = performance.now();
  const wait = paidUntil - BURST * INTERVAL_MS - now;
  if (wait > 0) {
    timer = setTimeout(writeAddress, wait);
    return;
  }
  paidUntil = Math.max(paidUntil, now) + INTERVAL_MS;
  history.replaceState(entry, "", hash);
}

/** A new entry goes on from the state before it, with its link opened. */
function arrive(): void {
  const isFirst = entry === "";
  entry =
    typeof history.state === "string"
      ? history.state
      : crypto.getRandomValues(new Uint32Array(2)).join("-");
  history.replaceState(entry, "");
  act((state) => {
    const saved = load(entry);
    if (saved || !location.hash) return saved ?? state;
    const fragment = findLink(location.hash)?.fragment ?? location.hash.slice(1);
    return !isFirst && fragment === linkOf(state) ? state : openLink(state, fragment);
  });
}

export function setUpAddress(): void {
  watch((state) => {
    save(entry, state);
    writeAddress();
  });
  addEventListener("popstate", arrive);
  arrive();
}
