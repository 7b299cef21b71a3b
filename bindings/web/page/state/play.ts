// Actions on the table: taps, tabs, levels, and going back and forth.

import { filled, flipped, has, isAtTarget } from "../cells.ts";
import type { Game } from "../model.ts";
import { withoutSearch, withUnlimitedSearch } from "./answers.ts";
import { activityIn, FRESH, type Order, orderIn, type State, type Tab, tableIn } from "./state.ts";
import {
  isSetAside,
  isWon,
  positionOf,
  type Setup,
  type Table,
  type Tool,
  tableOf,
} from "./table.ts";
import {
  advanced,
  amended,
  startedAt,
  steppedBack,
  steppedForward,
  type Timeline,
} from "./timeline.ts";

/** Whatever was said of the old board, or was about to replace it, goes with it. */
function moved(state: State, tables: Timeline<Table>): State {
  const ended = { order: undefined, reading: undefined, message: undefined, isHinted: false };
  return { ...state, ...ended, tables };
}

function replaced(state: State, table: Table): State {
  // The empty board of a first visit is nothing to return to.
  if (state.tables === FRESH.tables) return moved(state, startedAt(table));
  return moved(state, advanced(amended(state.tables, { undone: [] }), table));
}

export function amend(state: State, changes: Partial<Table>): State {
  return { ...state, tables: amended(state.tables, changes) };
}

/** Puts another board on the table. Undo returns to the old one, with its presses. */
export function open(state: State, game: Game, setup: Partial<Setup> = {}): State {
  return replaced(state, tableOf(game, { ...state.tables.now, ...setup }));
}

/** Takes the level that was on order. */
export function deal(state: State, level: Game): State {
  const { difficulty } = orderIn(state) ?? state.tables.now;
  const table = tableOf(level, { ...state.tables.now, difficulty, tool: "lights" });
  const { message, reading } = state;
  return { ...replaced(state, { ...table, isUntouched: true }), message, reading };
}

export function chooseTab(state: State, tab: Tab): State {
  const table = state.tables.now;
  const chosen = { ...state, isJudging: tab === "judge", message: undefined };
  if (tab === "judge" || tab === table.mode) return chosen;
  // From mid-level people come to follow the dots, and after a win to copy a board of their own.
  const next = isWon(table) ? "lights" : "press";
  return amend(chosen, { mode: tab, tool: table.presses.length > 0 ? next : table.tool });
}

export function chooseTool(state: State, tool: Tool): State {
  return amend(state, { tool });
}

/** Brings the level that was set aside into Solve. */
export function reveal(state: State): State {
  return amend(state, { isUntouched: false, tool: "press" });
}

export function tap(state: State, index: number): State {
  const [table, order] = [tableIn(state), orderIn(state)];
  if (order?.isSketch) {
    if (has(order.rules.holes, index)) return state;
    return sketched(state, order, [index], { taps: [...(order.taps ?? []), index], undone: [] });
  }
  // The tap was aimed at a board that is about to go.
  if (order || state.reading) return state;

  const [game, tool] = [positionOf(table), table.mode === "play" ? "press" : table.tool];
  if (has(game.holes, index) && tool !== "holes") return state;
  if (tool === "holes" && game.buttons) throw { message: "a game of Flip has no holes" };
  if (tool !== "press") return open(state, edited(game, tool, index));
  if (table.mode === "play" && isAtTarget(game)) return state;
  return press(isSetAside(state.tables.now) ? open(state, game) : state, index);
}

/** Steps these cells of the target that is being drawn. */
function sketched(state: State, order: Order, cells: number[], history: Partial<Order>): State {
  const rules = cells.reduce((game, cell) => edited(game, "target", cell), order.rules);
  return { ...state, order: { ...order, ...history, rules } };
}

function sketchIn(state: State): Order | undefined {
  const order = orderIn(state);
  return order?.isSketch ? order : undefined;
}

function edited(game: Game, layer: Exclude<Tool, "press">, index: number): Game {
  const cells = flipped(game[layer], [index], layer === "holes" ? 2 : game.states);
  return { ...game, [layer]: cells, endsSame: game.endsSame && layer !== "target" };
}

function press(state: State, button: number): State {
  const presses = [...state.tables.now.presses, button];
  const tables = amended(state.tables, { presses, undone: [], tool: "press", isUntouched: false });
  return moved(state, { ...tables, future: [] });
}

export function fill(state: State, isLit: boolean): State {
  const game = positionOf(tableIn(state));
  return open(
    state,
    { ...game, lights: filled(game, isLit) },
    { tool: isLit ? "press" : "lights" },
  );
}

export function restart(state: State): State {
  return replaced(state, { ...state.tables.now, presses: [], undone: [] });
}

export function canUndo(state: State): boolean {
  const { now, past } = state.tables;
  return now.presses.length > 0 || past.length > 0 || !!(orderIn(state) ?? state.reading);
}

export function canRedo(state: State): boolean {
  const [{ now, future }, sketch] = [state.tables, sketchIn(state)];
  if (sketch) return !!sketch.undone?.length;
  return now.undone.length > 0 || future.length > 0;
}

export function undo(state: State): State {
  const [{ tables }, sketch] = [state, sketchIn(state)];
  if (sketch?.taps?.length) {
    const [taps, last] = [sketch.taps.slice(0, -1), sketch.taps.slice(-1)];
    const roundTrip = last.flatMap((cell) => Array<number>(sketch.rules.states - 1).fill(cell));
    return sketched(state, sketch, roundTrip, {
      taps,
      undone: [...last, ...(sketch.undone ?? [])],
    });
  }
  if (orderIn(state) ?? state.reading) return moved(state, tables);
  const [presses, last] = [tables.now.presses.slice(0, -1), tables.now.presses.slice(-1)];
  if (last.length === 0) return travelled(state, steppedBack(tables));
  return moved(state, amended(tables, { presses, undone: [...last, ...tables.now.undone] }));
}

export function redo(state: State): State {
  const [{ tables }, sketch] = [state, sketchIn(state)];
  const [next, ...undone] = (sketch ?? tables.now).undone ?? [];
  if (sketch) {
    if (next === undefined) return state;
    return sketched(state, sketch, [next], { taps: [...(sketch.taps ?? []), next], undone });
  }
  if (next === undefined) return travelled(state, steppedForward(tables));
  return moved(state, amended(tables, { presses: [...tables.now.presses, next], undone }));
}

/** A table returns in the tab where it was left, except that Play never gives an answer away. */
function travelled(state: State, tables: Timeline<Table>): State {
  const there = moved(state, tables);
  return state.tables.now.mode === "play" ? chooseTab(there, "play") : there;
}

export function stop(state: State): State {
  if (activityIn(state) === "searching") return amend(state, withoutSearch(state.tables.now));
  return moved(state, state.tables);
}

export function keepSearching(state: State): State {
  return amend(state, withUnlimitedSearch(state.tables.now));
}
