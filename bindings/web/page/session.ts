// The board that is open: the presses made on it, their answers, and the boards before it.
//
// A press updates the answer without a search. One follows only if that leaves it unproven.

import { has } from "./cells.ts";
import { randomSeed } from "./dom.ts";
import { engine } from "./engine.ts";
import type { Answer, Bounds, Game } from "./model.ts";
import { toast } from "./notice.ts";
import { Runner } from "./runner.ts";

/** The command's default too. */
const SEARCH_SECONDS = 10;
const MOST_UNDONE_BOARDS = 200;

export interface Position {
  readonly game: Game;
  /** The press that led here. */
  readonly button?: number;
  answer: Answer | undefined;
  needsSearch: boolean;
}

interface Line {
  readonly start: Position;
  steps: Position[];
}

function lineFrom(game: Game): Line {
  return { start: { game, answer: undefined, needsSearch: true }, steps: [] };
}

export function isProven(answer: Answer | undefined): boolean {
  return answer?.kind === "impossible" || (!!answer && answer.count === answer.lowerBound);
}

/** What the answer `before` says of the position after a press. */
function carried(before: Position, button: number): Pick<Position, "answer" | "needsSearch"> {
  const answer = before.answer && engine.follow(before.answer, button);
  const strays = before.answer?.kind === "solution" && !has(before.answer.presses, button);
  return { answer, needsSearch: !isProven(answer) && (before.needsSearch || strays) };
}

export class Session {
  readonly #listeners: (() => void)[] = [];
  readonly #solver = new Runner((interim) => this.#hear(interim));
  readonly #maker = new Runner();
  #line: Line;
  #earlier: Line[] = [];
  #searched: Position | undefined;
  #wanted: Game | undefined;

  constructor(game: Game) {
    this.#line = lineFrom(game);
  }

  get start(): Position {
    return this.#line.start;
  }

  get now(): Position {
    return this.#line.steps.at(-1) ?? this.start;
  }

  get presses(): number[] {
    return this.#line.steps.flatMap((step) => step.button ?? []);
  }

  /** The game that the settings show: that of the level being made, if there is one. */
  get settings(): Game {
    return this.#wanted ?? this.now.game;
  }

  get activity(): "making" | "searching" | undefined {
    if (this.#wanted) return "making";
    return this.#searched && "searching";
  }

  /** The running search's bounds. Its best is the one in hand, which Stop would leave. */
  get bounds(): Bounds | undefined {
    const [bounds, held] = [this.#solver.bounds, this.#searched?.answer];
    if (!bounds || held?.kind !== "solution") return bounds;
    const lowerBound = Math.max(bounds.lowerBound, held.lowerBound);
    return { ...bounds, best: held.count, lowerBound };
  }

  get canUndo(): boolean {
    return this.#line.steps.length > 0 || this.#earlier.length > 0;
  }

  onChange(listener: () => void): void {
    this.#listeners.push(listener);
  }

  notify(): void {
    for (const listener of this.#listeners) listener();
  }

  /** Starts from another board, with these presses made. `undo` returns to the old one. */
  open(game: Game, presses: number[] = []): void {
    // The blank board of a page that has only just loaded is nothing to return to.
    if (this.#searched || !this.start.needsSearch) {
      this.#earlier = [...this.#earlier.slice(1 - MOST_UNDONE_BOARDS), this.#line];
    }
    this.#line = lineFrom(game);
    for (const button of presses) this.#step(button);
    this.#update();
  }

  /** Opens a new level under the rules of `game`. */
  async generate(game: Game, difficulty: string): Promise<void> {
    // A copy tells this request from a later one for the same game.
    const wanted = { ...game };
    this.#wanted = wanted;
    this.notify();
    try {
      const level = await this.#maker.run("generate", game, difficulty, randomSeed());
      if (level) this.open(level);
    } finally {
      if (this.#wanted === wanted) this.#update();
    }
  }

  press(button: number): void {
    this.#step(button);
    this.#update();
  }

  undo(): void {
    if (!this.#line.steps.pop()) this.#line = this.#earlier.pop() ?? this.#line;
    this.#update();
  }

  restart(): void {
    this.#line.steps = [];
    this.#update();
  }

  stop(): void {
    const [position, bounds] = [this.#searched, this.bounds];
    if (position?.answer?.kind === "solution" && bounds && bounds.lowerBound < bounds.best) {
      position.answer = { ...position.answer, lowerBound: bounds.lowerBound, wait: bounds.wait };
    }
    (this.#wanted ? this.#maker : this.#solver).abandon();
  }

  /** Searches again, without a time limit. */
  searchOn(): void {
    void this.#search(this.now, undefined);
    this.notify();
  }

  #step(button: number): void {
    const { game } = this.now;
    const lights = engine.press(game, button);
    this.#line.steps.push({ game: { ...game, lights }, button, ...carried(this.now, button) });
  }

  /** Drops the work that a change has made needless, and starts what it calls for. */
  #update(): void {
    this.#wanted = undefined;
    this.#maker.abandon();
    const due = [this.start, this.now].find((position) => position.needsSearch);
    if (due && due !== this.#searched) {
      void this.#search(due, SEARCH_SECONDS);
    } else if (!due && this.#searched !== this.now) {
      this.#searched = undefined;
      this.#solver.abandon();
    }
    this.notify();
  }

  async #search(position: Position, seconds: number | undefined): Promise<void> {
    this.#searched = position;
    const answer = await this.#solver
      .run("solve", position.game, position.answer, seconds)
      .catch((error: unknown) => toast.fail(error));
    if (this.#searched !== position) return;
    this.#searched = undefined;
    position.needsSearch = false;
    this.#learn(position, answer ?? position.answer);
    if (this.now.needsSearch) void this.#search(this.now, SEARCH_SECONDS);
    this.notify();
  }

  #hear(interim: Answer | undefined): void {
    if (interim && this.#searched) this.#learn(this.#searched, interim);
    this.notify();
  }

  #learn(position: Position, answer: Answer | undefined): void {
    position.answer = answer;
    // Only the start's search goes on while presses are made.
    let before = position;
    for (const step of position === this.start ? this.#line.steps : []) {
      before = Object.assign(step, carried(before, step.button ?? 0));
    }
  }
}
