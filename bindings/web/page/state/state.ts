// All that the page knows, as one value that never changes. An action gives the next one.

import { engine } from "../engine.ts";
import type { Bounds, Difficulty, Failure, Game, Manner } from "../model.ts";
import { answerOf, dueSearch } from "./answers.ts";
import { type Mode, positionOf, type Table, tableOf, visible } from "./table.ts";
import { startedAt, type Timeline } from "./timeline.ts";

export interface State {
  readonly tables: Timeline<Table>;
  readonly order?: Order | undefined;
  readonly reading?: Reading | undefined;
  readonly isHinted: boolean;
  readonly isZoomed: boolean;
  /** What stands in the paste box, and under Symbols. */
  readonly draft: string;
  readonly symbols: string;
  /** Whether the paste box holds typed text that has not been read as a board. */
  readonly isDraftUnread?: boolean;
  readonly message?: Message | undefined;

  readonly isJudging: boolean;
  readonly questions: Timeline<Question>;
  readonly ruling?: Ruling | undefined;
}

export type Action = (state: State) => State;
export type Tab = Mode | "judge";

/** The level that Play is to get next. */
export interface Order {
  readonly rules: Game;
  readonly difficulty: Difficulty;
  /** Whether it waits for its target to be drawn. */
  readonly isSketch: boolean;
  /** The cells that were tapped in drawing it, and those that Redo would tap, the next one first. */
  readonly taps?: readonly number[] | undefined;
  readonly undone?: readonly number[] | undefined;
}

/** A text or a file that is being read as boards. */
export interface Reading {
  readonly input: string | Uint8Array;
  readonly manner: Manner;
}

/** A button in a message. */
export interface Offer {
  readonly label: string;
  readonly action: Action;
}

export interface Message {
  readonly failure?: Failure | undefined;
  readonly notes?: readonly string[] | undefined;
  readonly offers?: readonly Offer[] | undefined;
}

export interface Question {
  readonly problem: string;
  readonly text: string;
  /** A file or a long paste, which stands in for the text. A reload keeps only a small one's bytes. */
  readonly attachment?: { readonly name: string; readonly bytes?: Uint8Array } | undefined;
  readonly isAsked: boolean;
}

/** What has come of the question so far. */
export interface Ruling {
  readonly bounds?: Bounds;
  readonly answer?: string;
  readonly notes?: readonly string[];
  readonly explanation?: string;
  readonly failure?: Failure;
  readonly end?: "done" | "stopped";
}

/** The classic game, with every light off. */
export const CLASSIC: Game = engine.blank(5, 5);

/** A first visit, which is about to get a level. */
export const FRESH: State = {
  tables: startedAt(tableOf(CLASSIC, { mode: "play", tool: "lights", difficulty: "medium" })),
  order: { rules: CLASSIC, difficulty: "medium", isSketch: false },
  isHinted: false,
  isZoomed: false,
  draft: "",
  symbols: "",
  isJudging: false,
  questions: startedAt({ problem: "boj1704", text: "", isAsked: false }),
};

export function tabOf({ isJudging, tables }: State): Tab {
  return isJudging ? "judge" : tables.now.mode;
}

export function tableIn({ tables }: State): Table {
  return visible(tables.now);
}

/** An order is Play's, and waits while Solve is open. */
export function orderIn({ order, tables }: State): Order | undefined {
  return tables.now.mode === "play" ? order : undefined;
}

/** The game that the settings show: that of the next level, if one is on order. */
export function rulesIn(state: State): Game {
  return orderIn(state)?.rules ?? positionOf(tableIn(state));
}

export function activityIn(state: State): "reading" | "making" | "searching" | undefined {
  const order = orderIn(state);
  if (state.reading) return "reading";
  if (order) return order.isSketch ? undefined : "making";
  return dueSearch(tableIn(state)) && "searching";
}

export function isBeingJudged({ questions, ruling }: State): boolean {
  return questions.now.isAsked && !ruling?.end;
}

/** The button that Hint points to. */
export function hintIn(state: State): number | undefined {
  const answer = state.isHinted ? answerOf(tableIn(state)) : undefined;
  return answer?.kind === "solution" && answer.count > 0
    ? answer.presses.search(/[^0]/)
    : undefined;
}
