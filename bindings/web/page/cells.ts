// Small edits to a layer of cells, and questions about a game.

import type { Cells, Game } from "./model.ts";

export function has(cells: Cells | undefined, index: number): boolean {
  return cells?.[index] === "1";
}

export function flipped(cells: Cells, index: number): Cells {
  return cells.slice(0, index) + (has(cells, index) ? "0" : "1") + cells.slice(index + 1);
}

export function filled(size: { rows: number; cols: number }, isSet: boolean): Cells {
  return (isSet ? "1" : "0").repeat(size.rows * size.cols);
}

/** A layer of one board on another of a different size, with the top left corners together. */
export function refitted(cells: Cells, from: Game, to: Game): Cells {
  const row = (index: number): string => cells.slice(index * from.cols, (index + 1) * from.cols);
  const fitted = (index: number): string => row(index).slice(0, to.cols).padEnd(to.cols, "0");
  return Array.from({ length: to.rows }, (_, index) => fitted(index)).join("");
}

export function isAtTarget({ lights, holes, target }: Game): boolean {
  return [...lights].every((light, index) => light === target[index] || has(holes, index));
}

export function targetKind({ target }: Game): "dark" | "lit" | "drawn" {
  if (!target.includes("1")) return "dark";
  return target.includes("0") ? "drawn" : "lit";
}

/** As in `row 2, column 3`. */
export function placeOf(index: number, cols: number): string {
  return `row ${Math.floor(index / cols) + 1}, column ${(index % cols) + 1}`;
}
