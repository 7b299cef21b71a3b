// Actions on the size and the rules. In Solve they change the board, and in Play they order a level.

import {
  capped,
  filled,
  flipped,
  isSameSize,
  refitted,
  type TargetKind,
  targetKind,
} from "../cells.ts";
import { engine } from "../engine.ts";
import type { Cells, Difficulty, Game } from "../model.ts";
import { chooseTool, open } from "./play.ts";
import { CLASSIC, type Order, orderIn, rulesIn, type State } from "./state.ts";

/** The middle of the 5×5 board on which a move is shown and drawn. */
export const CENTRE: Cells = flipped(CLASSIC.lights, [12]);

function order(state: State, changes: Partial<Order>): State {
  const { start, difficulty } = state.tables.now;
  const before = state.order ?? { rules: start, difficulty, isSketch: false };
  const after = { ...before, ...changes };
  // Taps cannot be taken back on another size, or among other states.
  const fits = isSameSize(before.rules, after.rules) && before.rules.states === after.rules.states;
  const history = fits && after.isSketch ? {} : { taps: [], undone: [] };
  return { ...state, order: { ...after, ...history }, message: undefined };
}

export function newLevel(state: State): State {
  return order(state, { isSketch: false });
}

export function chooseDifficulty(state: State, difficulty: Difficulty): State {
  return order(state, { difficulty });
}

export function changeRules(state: State, changes: Partial<Game>): State {
  const rules = { ...rulesIn(state), ...changes };
  return state.tables.now.mode === "play" ? order(state, { rules }) : open(state, rules);
}

export function chooseStates(state: State, states: number): State {
  const { lights, target } = rulesIn(state);
  return changeRules(state, {
    states,
    lights: capped(lights, states),
    target: capped(target, states),
  });
}

/** The target of `game`, for a board of another size. That of a game of Flip is its own. */
export function targetFor(game: Game, board: Game): Cells {
  if (game.buttons) return filled(board, false);
  return targetKind(game) === "lit" ? filled(board, true) : refitted(game.target, game, board);
}

export function resize(state: State, rows: number, cols: number): State {
  const [old, blank] = [rulesIn(state), engine.blank(rows, cols)];
  if (isSameSize(old, blank)) return state;
  const [lights, holes] = [refitted(old.lights, old, blank), refitted(old.holes, old, blank)];
  const target = targetFor(old, blank);
  return changeRules(state, { rows, cols, lights, holes, target, buttons: undefined });
}

/** What one press in the middle toggles. */
export function footprint({ move }: Game): Cells {
  return engine.press({ ...CLASSIC, move }, CENTRE);
}

/** Flips these cells of the move's picture, which makes it a drawn move. */
export function drawMove(state: State, indices: number[]): State {
  const cells = flipped(footprint(rulesIn(state)), indices);
  return chooseMove(state, cells.replace(/.{5}(?!$)/g, "$&/"));
}

export function chooseMove(state: State, move: string): State {
  return move === "drawn" ? drawMove(state, []) : changeRules(state, { move, buttons: undefined });
}

export function chooseTarget(state: State, kind: TargetKind): State {
  const { mode, tool } = state.tables.now;
  if (kind === "drawn") {
    const fixed = rulesIn(state).endsSame ? changeRules(state, { endsSame: false }) : state;
    return mode === "play" ? order(fixed, { isSketch: true }) : chooseTool(fixed, "target");
  }
  const changed = changeRules(state, {
    target: filled(rulesIn(state), kind === "lit"),
    endsSame: kind === "same",
  });
  if (mode === "play") return newLevel(changed);
  return tool === "target" ? chooseTool(changed, "lights") : changed;
}

/** A target counts as drawn from the moment that someone sets out to draw it. */
export function targetKindIn(state: State): TargetKind {
  const { mode, tool } = state.tables.now;
  const isDrawing = mode === "play" ? orderIn(state)?.isSketch : tool === "target";
  return isDrawing ? "drawn" : targetKind(rulesIn(state));
}
