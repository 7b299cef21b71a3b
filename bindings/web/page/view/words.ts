// What the page says of the board: a headline, and a sentence or two.

import { hasDials, isAtTarget, placeOf, targetKind } from "../cells.ts";
import type { Bounds, Game, Solution } from "../model.ts";
import { answerOf, isProven, parOf } from "../state/answers.ts";
import { activityIn, hintIn, orderIn, rulesIn, type State, tableIn } from "../state/state.ts";
import { isWon, positionOf, type Table } from "../state/table.ts";

export interface Status {
  headline: string;
  detail?: string;
  tone?: "won" | "impossible";
}

const GOALS = {
  dark: "Turn every light off",
  lit: "Turn every light on",
  same: "Make every cell the same",
  drawn: "Light just the diamonds",
};

const DIAL_GOALS = {
  ...GOALS,
  dark: "Turn every cell to 0",
  lit: "Turn every cell to 1",
  drawn: "Turn each cell to its target",
};

const MOVES: Record<string, string> = {
  plus: "A press toggles a cell and the four beside it.",
  x: "A press toggles a cell and the four at its corners.",
  square: "A press toggles a cell and the eight around it.",
  knight: "A press toggles a cell and those a knight’s move away.",
  lines: "A press toggles a whole row and a whole column.",
  hex: "A press toggles a cell and the six around it.",
};

const TOOLS = {
  lights: "Tap cells to copy your board. Then choose Press to follow the dots.",
  press: "Press each cell with a dot once, in any order.",
  holes: "Tap a cell to cut it out, or to put it back.",
  target: "Tap the cells that are to end lit.",
};

const DIAL_TOOLS = {
  ...TOOLS,
  lights:
    "Tap each cell until it shows the state in your game. Count from 0, the way that a press turns. Then choose Press.",
  press: "Press each ringed cell as often as its + says, in any order.",
  target: "Tap each cell until its arrow shows the state to end in.",
};

function toolsOf(game: Game): typeof TOOLS {
  return hasDials(game) ? DIAL_TOOLS : TOOLS;
}

export function sentence(text: string): string {
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}${/[.?!…]$/.test(text) ? "" : "."}`;
}

export function presses(count: number): string {
  return `${count} ${count === 1 ? "press" : "presses"}`;
}

export function describeBounds({ best, lowerBound, wait }: Bounds): string {
  const estimate = wait ? ` The proof needs ${wait} more.` : "";
  return `Best so far ${best}, lower bound ${lowerBound}.${estimate}`;
}

export function statusOf(state: State): Status {
  const [table, activity] = [tableIn(state), activityIn(state)];
  const [game, answer] = [positionOf(table), answerOf(table)];
  if (activity === "reading") return { headline: "Reading…" };
  if (activity === "making") return { headline: "Making a level…" };
  if (orderIn(state)) {
    return {
      headline: "Draw the target",
      detail: `${toolsOf(rulesIn(state)).target} Then choose New level.`,
    };
  }
  if (answer?.kind === "impossible") {
    // Most boards that are only half copied have no solution.
    const isCopying = table.mode === "solve" && table.tool === "lights";
    const detail = sentence(answer.reason) + (isCopying ? " If you are still copying, go on." : "");
    return { headline: "No solution", detail, tone: "impossible" };
  }
  if (isWon(table)) return won(table);
  if (isAtTarget(game)) return empty(table);
  if (table.mode === "play") return playing(game, answer, hintIn(state));
  if (answer) return solving(table, answer, activity === "searching");
  if (activity) return { headline: "Searching…" };
  return { headline: "No answer yet", detail: "The search ended before it had a solution." };
}

function won(table: Table): Status {
  const [made, par] = [table.presses.length, parOf(table)];
  const status: Status = { headline: `Solved in ${presses(made)}`, tone: "won" };
  if (par?.kind !== "solution") return status;
  if (made > par.count) return { ...status, detail: `It can be done in ${par.count}.` };
  return made === par.lowerBound ? { ...status, detail: "Perfect: nobody can do better." } : status;
}

function empty({ mode, tool, start }: Table): Status {
  const advice = {
    ...toolsOf(start),
    press: "Choose Set lights to copy your board, or paste one.",
  };
  const detail = mode === "play" ? "Choose New level to play." : advice[tool];
  return { headline: "Nothing to solve yet", detail };
}

function playing(game: Game, answer: Solution | undefined, hint: number | undefined): Status {
  const headline = (hasDials(game) ? DIAL_GOALS : GOALS)[targetKind(game)];
  if (answer && hint !== undefined) {
    const left = `It takes ${presses(answer.count)} from here.`;
    const mark = hasDials(game) ? "ring" : "dot";
    return { headline, detail: `Press ${placeOf(hint, game.cols)}, with the ${mark}. ${left}` };
  }
  if (game.buttons) return { headline, detail: "Each press toggles a pattern of its own." };
  const toggling = MOVES[game.move] ?? "A press toggles the pattern of the drawn move.";
  const move = game.states > 2 ? toggling.replace("toggles", "adds 1 to") : toggling;
  return { headline, detail: game.wraps ? `${move} The edges wrap around.` : move };
}

function solving({ tool, start }: Table, answer: Solution, isSearching: boolean): Status {
  const { summary: headline, count, lowerBound, wait } = answer;
  if (isProven(answer)) return { headline, detail: toolsOf(start)[tool] };
  if (isSearching) return { headline, detail: describeBounds({ best: count, lowerBound, wait }) };
  const estimate = wait ? ` A proof would take ${wait} more.` : "";
  const marks = hasDials(start) ? "taps" : "dots";
  return {
    headline,
    detail: `The ${marks} solve it, and it takes at least ${lowerBound}.${estimate}`,
  };
}
