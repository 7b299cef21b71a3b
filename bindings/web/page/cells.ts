// Small edits to a layer of cells, and questions about a game.

import type { Cells, Game } from "./model.ts";

type Size = Pick<Game, "rows" | "cols">;

export function digitAt(cells: Cells | undefined, index: number): number {
  return Number(cells?.[index] ?? 0);
}

export function has(cells: Cells | undefined, index: number): boolean {
  return digitAt(cells, index) > 0;
}

export function hasAny(cells: Cells): boolean {
  return /[^0]/.test(cells);
}

export function filled({ rows, cols }: Size, isSet: boolean): Cells {
  return (isSet ? "1" : "0").repeat(rows * cols);
}

/** Each cell steps on as often as it is listed, and comes round to 0. */
export function flipped(cells: Cells, indices: readonly number[], states = 2): Cells {
  const digits = Array.from(cells, Number);
  for (const index of indices) digits[index] = ((digits[index] ?? 0) + 1) % states;
  return digits.join("");
}

/** The steps from each cell of `one` to that of `other`. */
export function differences(one: Cells, other: Cells, states: number): Cells {
  const steps = (digit: string, index: number): number =>
    (digitAt(other, index) - Number(digit) + states) % states;
  return Array.from(one, steps).join("");
}

export function isSubset(part: Cells, whole: Cells): boolean {
  return [...part].every((digit, index) => Number(digit) <= digitAt(whole, index));
}

export function isSameSize(one: Size, other: Size): boolean {
  return one.rows === other.rows && one.cols === other.cols;
}

/** A layer of one board on another of a different size, with the top left corners together. */
export function refitted(cells: Cells, from: Size, to: Size): Cells {
  const row = (index: number): string => cells.slice(index * from.cols, (index + 1) * from.cols);
  const fitted = (index: number): string => row(index).slice(0, to.cols).padEnd(to.cols, "0");
  return Array.from({ length: to.rows }, (_, index) => fitted(index)).join("");
}

/** A layer in a game of so many states, where those past the last become the last. */
export function capped(cells: Cells, states: number): Cells {
  return Array.from(cells, (digit) => Math.min(Number(digit), states - 1)).join("");
}

/** Whether its cells are shown by their digits. */
export function hasDials({ states, endsSame }: Game): boolean {
  return states > 2 || endsSame;
}

export function isAtTarget({ lights, holes, target, endsSame }: Game): boolean {
  const first = lights[holes.indexOf("0")];
  return [...lights].every(
    (digit, index) => has(holes, index) || digit === (endsSame ? first : target[index]),
  );
}

export function isHexagonal({ move, buttons }: Game): boolean {
  return move === "hex" && !buttons;
}

export type TargetKind = "dark" | "lit" | "same" | "drawn";

export function targetKind({ target, endsSame }: Game): TargetKind {
  if (endsSame) return "same";
  if (!hasAny(target)) return "dark";
  return /[^1]/.test(target) ? "drawn" : "lit";
}

/** As in `row 2, column 3`. */
export function placeOf(index: number, cols: number): string {
  return `row ${Math.floor(index / cols) + 1}, column ${(index % cols) + 1}`;
}
