// The keys that work anywhere on the page.

import { redoInput, undoInput } from "../state/judge.ts";
import { canRedo, canUndo, redo, undo } from "../state/play.ts";
import type { State } from "../state/state.ts";
import { act } from "../state/store.ts";
import { isTyping } from "./dom.ts";

/** A key that is held down stops at the start or the end of the presses, short of another board. */
function step(state: State, isForward: boolean, isHeld: boolean): State {
  const { presses, undone } = state.tables.now;
  if (isHeld && (state.isJudging || (isForward ? undone : presses).length === 0)) return state;
  if (state.isJudging) return isForward ? redoInput(state) : undoInput(state);
  if (isForward) return canRedo(state) ? redo(state) : state;
  return canUndo(state) ? undo(state) : state;
}

function onKey(event: KeyboardEvent): void {
  if (isTyping(event)) return;
  const key = event.key.toLowerCase();
  if (key === "enter" && event.repeat) event.preventDefault();
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
  if (key !== "z" && !(key === "y" && event.ctrlKey)) return;
  event.preventDefault();
  act((state) => step(state, key === "y" || event.shiftKey, event.repeat));
}

export function setUpKeys(): void {
  document.addEventListener("keydown", onKey);
}
