// What Play and Solve share: a board, the presses made on it, and what is known of its answer.

import { filled, flipped, isAtTarget, isSameSize } from "../cells.ts";
import { engine } from "../engine.ts";
import type { Answer, Cells, Difficulty, Game, Titled } from "../model.ts";

export type Mode = "play" | "solve";
/** What a tap does in Solve: it presses, or it edits that layer of the game. */
export type Tool = "press" | "lights" | "holes" | "target";

/** The search of one position, and the best answer that it has given. */
export interface Finding {
  /** The buttons that lead from the start to that position. */
  readonly pressed: Cells;
  readonly answer?: Answer | undefined;
  readonly search: "limited" | "unlimited" | "over";
}

export interface Pack {
  readonly boards: readonly Titled[];
  readonly chosen: number;
}

export interface Table {
  readonly start: Game;
  readonly presses: readonly number[];
  /** The presses that Redo would make, the next one first. */
  readonly undone: readonly number[];
  readonly mode: Mode;
  readonly tool: Tool;
  readonly difficulty: Difficulty;
  /** Whether this is a random level that has not been played. Solve does not open on one. */
  readonly isUntouched: boolean;
  readonly pack?: Pack | undefined;
  /** The search of the start. */
  readonly par: Finding;
  /** The last search of any other position. */
  readonly latest?: Finding | undefined;
}

export type Setup = Pick<Table, "mode" | "tool" | "difficulty" | "pack">;

export function tableOf(start: Game, { mode, tool, difficulty, pack }: Setup): Table {
  const search = isAtTarget(start) ? "over" : "limited";
  const par: Finding = { pressed: filled(start, false), search };
  return { start, presses: [], undone: [], mode, tool, difficulty, isUntouched: false, pack, par };
}

/** A table never changes, so what follows from it is worked out once. */
export function perTable<T>(derive: (table: Table) => T): (table: Table) => T {
  const known = new WeakMap<Table, T>();
  return (table) => {
    if (!known.has(table)) known.set(table, derive(table));
    return known.get(table) as T;
  };
}

/** How often each button has been pressed, short of whole rounds. */
export const pressedOn = perTable(({ start, presses }) =>
  flipped(filled(start, false), presses, start.states),
);

/** The board as it stands. */
export const positionOf = perTable(
  (table): Game => ({ ...table.start, lights: engine.press(table.start, pressedOn(table)) }),
);

export function isWon(table: Table): boolean {
  return table.presses.length > 0 && isAtTarget(positionOf(table));
}

/** Whether Solve shows an empty board to copy onto, while the level waits in Play. */
export function isSetAside({ mode, isUntouched }: Table): boolean {
  return mode === "solve" && isUntouched;
}

/** The table on the screen. */
export const visible = perTable((table) =>
  isSetAside(table)
    ? tableOf({ ...table.start, lights: filled(table.start, false) }, table)
    : table,
);

/** The place in the pack of the board on the table, unless it has been edited or replaced. */
export function placeInPack({ pack, start }: Table): number | undefined {
  const game = pack?.boards[pack.chosen]?.game;
  const isOnTable = game?.lights === start.lights && game.holes === start.holes;
  return isOnTable && isSameSize(game, start) ? pack?.chosen : undefined;
}
