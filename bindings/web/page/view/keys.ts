// The keys that work anywhere on the page.

import { redoInput, undoInput } from "../state/judge.ts";
import { canRedo, canUndo, redo, undo } from "../state/play.ts";
import type { State } from "../state/state.ts";
import { act, current } from "../state/store.ts";
import { isTyping } from "./dom.ts";

/** A key that is held down stops at the start or the end of the presses, short of another board. */
function step(state: State, isForward: boolean, isHeld: boolean): State {
  const { presses, undone } = state.tables.now;
  if (isHeld && (state.isJudging || (isForward ? undone : presses).length === 0)) return state;
  if (state.isJudging) return isForward ? redoInput(state) : undoInput(state);
  if (isForward) return canRedo(state) ? redo(state) : state;
  return canUndo(state) ? undo(state) : state;
}

/** The browser's own undo knows typing, but not an input that Example, a file or Undo put there. */
function isInputReplaced({ isJudging, questions: { past, now, future } }: State): boolean {
  return isJudging && (future.length > 0 || (now.isAsked && past.length > 0));
}

function onKey(event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  if (key === "enter" && event.repeat && !isTyping(event)) event.preventDefault();
  if (isTyping(event) && !isInputReplaced(current())) return;
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
  if (key !== "z" && !(key === "y" && event.ctrlKey)) return;
  event.preventDefault();
  act((state) => step(state, key === "y" || event.shiftKey, event.repeat));
}

export function setUpKeys(): void {
  document.addEventListener("keydown", onKey);
}
