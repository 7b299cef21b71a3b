// Small edits to a layer of cells, and questions about a game.

import type { Cells, Game } from "./model.ts";

type Size = Pick<Game, "rows" | "cols">;

export function has(cells: Cells | undefined, index: number): boolean {
  return cells?.[index] === "1";
}

export function hasAny(cells: Cells): boolean {
  return cells.includes("1");
}

export function filled({ rows, cols }: Size, isSet: boolean): Cells {
  return (isSet ? "1" : "0").repeat(rows * cols);
}

/** A cell that is listed twice is flipped back. */
export function flipped(cells: Cells, indices: readonly number[]): Cells {
  const digits = [...cells];
  for (const index of indices) digits[index] = digits[index] === "1" ? "0" : "1";
  return digits.join("");
}

export function differences(one: Cells, other: Cells): Cells {
  return Array.from(one, (digit, index) => (digit === other[index] ? "0" : "1")).join("");
}

export function isSubset(part: Cells, whole: Cells): boolean {
  return [...part].every((digit, index) => digit === "0" || has(whole, index));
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

export function isAtTarget({ lights, holes, target }: Game): boolean {
  return isSubset(differences(lights, target), holes);
}

export function isHexagonal({ move, buttons }: Game): boolean {
  return move === "hex" && !buttons;
}

export type TargetKind = "dark" | "lit" | "drawn";

export function targetKind({ target }: Game): TargetKind {
  if (!hasAny(target)) return "dark";
  return target.includes("0") ? "drawn" : "lit";
}

/** As in `row 2, column 3`. */
export function placeOf(index: number, cols: number): string {
  return `row ${Math.floor(index / cols) + 1}, column ${(index % cols) + 1}`;
}
