// The one variable of the page. All else watches it: the screen, the workers and the address.

import type { Failure } from "../model.ts";
import { type Action, FRESH, type State } from "./state.ts";

const watchers: ((state: State) => void)[] = [];
let state = FRESH;

export function current(): State {
  return state;
}

export function watch(watcher: (state: State) => void): void {
  watchers.push(watcher);
}

/** An action that throws leaves its message, and changes nothing else. */
export function act(action: Action): void {
  try {
    state = action(state);
  } catch (failure) {
    state = { ...state, message: { failure: failure as Failure } };
  }
  for (const watcher of watchers) watcher(state);
}

export function set(changes: Partial<State>): void {
  act((state) => ({ ...state, ...changes }));
}

export function fail(failure: unknown): void {
  set({ message: { failure: failure as Failure } });
}
