// The card that says how things stand, with the buttons that start and stop work.

import { isSettled } from "../state/answers.ts";
import { keepSearching, reveal, stop } from "../state/play.ts";
import { newLevel } from "../state/rules.ts";
import { activityIn, orderIn, type State, tableIn } from "../state/state.ts";
import { current, watch } from "../state/store.ts";
import { isSetAside } from "../state/table.ts";
import { bindButton } from "./controls.ts";
import { byId, setShown, setText } from "./dom.ts";
import { statusOf } from "./words.ts";

/** Most work ends sooner than this, and "Searching…" would only flicker. */
const PATIENCE_MS = 250;

let patience: { timer: number; isOver: boolean } | undefined;

function isBusy(state: State): boolean {
  return activityIn(state) !== undefined;
}

function canKeepSearching(state: State): boolean {
  return !isBusy(state) && !orderIn(state) && !isSettled(tableIn(state));
}

/** Whether work has only just begun. The card is drawn again once it has taken longer. */
function isBrieflyBusy(state: State): boolean {
  if (!isBusy(state)) {
    clearTimeout(patience?.timer);
    patience = undefined;
    return false;
  }
  const runOut = (): void => {
    patience = { timer: 0, isOver: true };
    render(current());
  };
  patience ??= { timer: setTimeout(runOut, PATIENCE_MS), isOver: false };
  return !patience.isOver;
}

function render(state: State): void {
  const isBrief = isBrieflyBusy(state);
  // This also keeps a screen reader from reading out each bound of a search.
  byId("status").ariaBusy = `${isBusy(state)}`;
  setShown("reveal", isSetAside(state.tables.now));
  if (!isBrief) {
    setShown("pulse", isBusy(state));
    setShown("search", isBusy(state) || canKeepSearching(state));
  }
  // In Play the words do not wait for a search.
  if (isBrief && (activityIn(state) !== "searching" || tableIn(state).mode === "solve")) return;
  const { headline, detail = "", tone = "" } = statusOf(state);
  setText("headline", headline);
  setText("detail", detail);
  document.body.dataset.tone = tone;
}

export function setUpStatus(): void {
  bindButton("new-level", newLevel);
  bindButton("reveal", reveal);
  // These are two buttons in two places, so that a double click cannot be both.
  bindButton("keep-searching", keepSearching, canKeepSearching);
  bindButton("stop", stop, isBusy);
  watch(render);
}
