// The values that pass between the page and the Rust in `../src`.

/** A digit for each cell, in reading order. */
export type Cells = string;

export type Difficulty = "easy" | "medium" | "hard";

export interface Game {
  rows: number;
  cols: number;
  states: number;
  /** A name, or a drawing such as `010/111/010`. */
  move: string;
  wraps: boolean;
  /** What each button of a game of Flip toggles. It replaces the move. */
  buttons?: number[][] | undefined;
  lights: Cells;
  holes: Cells;
  target: Cells;
  /** Whether any one state for all cells wins, in place of the target. */
  endsSame: boolean;
}

export interface Solution {
  kind: "solution";
  presses: Cells;
  count: number;
  lowerBound: number;
  summary: string;
  /** How much longer a proof would take, once that estimate has settled. */
  wait?: string | undefined;
}

export type Answer = Solution | { kind: "impossible"; witness: Cells; reason: string };

export interface Bounds {
  best: number;
  lowerBound: number;
  wait?: string | undefined;
}

export interface Titled {
  title?: string | undefined;
  game: Game;
}

/** What the user has said of one input. */
export interface Manner {
  symbols: string;
  states: number;
  isPack?: boolean;
  isClean?: boolean;
}

export interface Pasted {
  boards: Titled[];
  notes: string[];
}

export interface Shared {
  game: Game;
  showsAnswer: boolean;
}

export interface Problem {
  name: string;
  summary: string;
  isExplained: boolean;
}

export interface Failure {
  message: string;
  /** A line of the input: before the mistake, the mistake, and after it. */
  excerpt?: [string, string, string];
  advice?: string[];
  /** The ways in which a paste could be read after all, each with the label of its button. */
  retries?: [string, Manner][];
  /** The other problems that could read a judge's input. */
  problems?: string[];
}
