// A grid of cells that can be tapped, or walked with the arrow keys. `board.css` draws it.

import { digitAt, has, hasDials, isHexagonal, placeOf } from "../cells.ts";
import type { Cells, Game } from "../model.ts";
import { make } from "./dom.ts";

/** With more cells, a change of light is not animated. */
const MOST_ANIMATED = 400;

/** A game, and the marks on its cells. */
export interface Scene {
  game: Game;
  press?: Cells | undefined;
  witness?: Cells | undefined;
  target?: Cells | undefined;
}

/** Each class that a cell can have, and what a screen reader says for it. */
export const CELL_WORDS = {
  lit: "lit",
  dark: "dark",
  hole: "hole",
  press: "press",
  witness: "marked",
  target: "to end lit",
};

type Trait = keyof typeof CELL_WORDS;

/** How far apart the cells of a game lie when it fills this room, as `board.css` works it out. */
export function fittingPitch(game: Game, room: { width: number; height: number }): number {
  const { rows, cols } = game;
  const [span, depth] = isHexagonal(game) ? [cols + (rows - 1) / 2, rows * 0.866] : [cols, rows];
  return Math.min(room.width / span, room.height / depth);
}

/** A cell of several states has its digit, and below that its taps or its weight. */
function showDial(cell: HTMLElement, index: number, { game, press, witness, target }: Scene): void {
  const [state, taps, weight, goal] = [game.lights, press, witness, target].map((cells) =>
    digitAt(cells, index),
  );
  const mark = taps ? `\n+${taps}` : weight ? `\n×${weight}` : "";
  const face = `${state}${target ? `→${goal}` : ""}${mark}`;
  if (cell.textContent === face) return;
  cell.textContent = face;
  cell.className = `cell dial state-${state}${taps ? " press" : weight ? " weighed" : ""}`;
  const words = [
    `state ${state}`,
    target && `to end at ${goal}`,
    taps && `press ${taps} ${taps === 1 ? "time" : "times"}`,
    weight && `weight ${weight}`,
  ];
  cell.ariaLabel = `${placeOf(index, game.cols)}: ${words.filter(Boolean).join(", ")}`;
}

export class BoardView {
  readonly #grid: HTMLElement;
  readonly #words: typeof CELL_WORDS;
  #cells: HTMLElement[] = [];
  #cols = 0;
  #cursor = 0;
  #drawn: unknown[] = [];

  constructor(grid: HTMLElement, onTap: (index: number) => void, words = CELL_WORDS) {
    this.#grid = grid;
    this.#words = words;
    grid.addEventListener("click", ({ target }) => {
      const index = this.#cells.indexOf(target as HTMLElement);
      if (index < 0) return;
      this.#moveTo(index);
      onTap(index);
    });
    grid.addEventListener("keydown", (event) => {
      const destination = this.#destination(event);
      if (destination === undefined && event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      if (destination !== undefined) this.#moveTo(destination);
      else if (!event.repeat) onTap(this.#cursor);
    });
  }

  show({ game, ...marks }: Scene): void {
    this.#grid.classList.toggle("hexagonal", isHexagonal(game));
    const drawn = [
      hasDials(game),
      game.cols,
      game.lights,
      game.holes,
      marks.press,
      marks.witness,
      marks.target,
    ];
    if (drawn.every((part, index) => part === this.#drawn[index])) return;
    this.#drawn = drawn;
    if (game.cols !== this.#cols || game.lights.length !== this.#cells.length) this.#layOut(game);
    const layers = Object.entries(marks) as [Trait, Cells | undefined][];
    this.#cells.forEach((cell, index) => {
      if (hasDials(game) && !has(game.holes, index)) {
        showDial(cell, index, { game, ...marks });
        return;
      }
      const own = layers.filter(([, cells]) => has(cells, index)).map(([trait]) => trait);
      const light = has(game.lights, index) ? "lit" : "dark";
      const traits: Trait[] = has(game.holes, index) ? ["hole"] : [light, ...own];
      const classes = `cell ${traits.join(" ")}`;
      if (cell.className === classes) return;
      cell.className = classes;
      cell.textContent = "";
      const words = traits.map((trait) => this.#words[trait]).join(", ");
      cell.ariaLabel = `${placeOf(index, game.cols)}: ${words}`;
    });
  }

  reveal(index: number): void {
    this.#cells[index]?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  #layOut({ rows, cols }: Game): void {
    const hadFocus = this.#grid.contains(document.activeElement);
    this.#cols = cols;
    this.#cursor = 0;
    this.#cells = Array.from({ length: rows * cols }, () => make("div"));
    for (const cell of this.#cells) cell.role = "gridcell";
    this.#cells[0]?.setAttribute("tabindex", "0");
    const lines = Array.from({ length: rows }, (_, row) => {
      const line = make("div", ...this.#cells.slice(row * cols, (row + 1) * cols));
      line.role = "row";
      line.style.setProperty("--row", `${row}`);
      return line;
    });
    this.#grid.style.setProperty("--rows", `${rows}`);
    this.#grid.style.setProperty("--cols", `${cols}`);
    this.#grid.classList.toggle("animated", rows * cols <= MOST_ANIMATED);
    this.#grid.replaceChildren(...lines);
    if (hadFocus) this.#cells[0]?.focus({ preventScroll: true });
  }

  /** The grid is one stop for Tab, at the cell that was last used. */
  #moveTo(index: number): void {
    const [from, to] = [this.#cells[this.#cursor], this.#cells[index]];
    this.#cursor = index;
    to?.setAttribute("tabindex", "0");
    to?.focus();
    if (from !== to) from?.removeAttribute("tabindex");
  }

  #destination({ key, ctrlKey, altKey, metaKey }: KeyboardEvent): number | undefined {
    if (altKey || metaKey) return undefined;
    const [at, cols, last] = [this.#cursor, this.#cols, this.#cells.length - 1];
    const first = at - (at % cols);
    const destinations: Record<string, number> = {
      ArrowLeft: Math.max(at - 1, first),
      ArrowRight: Math.min(at + 1, first + cols - 1),
      ArrowUp: at >= cols ? at - cols : at,
      ArrowDown: at + cols <= last ? at + cols : at,
      Home: ctrlKey ? 0 : first,
      End: ctrlKey ? last : first + cols - 1,
    };
    return destinations[key];
  }
}
