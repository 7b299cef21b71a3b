// What the page says of the board: a headline, and a sentence or two.

import { mode, session, tool } from "./app.ts";
import { isAtTarget, placeOf, targetKind } from "./cells.ts";
import { sentence } from "./dom.ts";
import type { Solution } from "./model.ts";
import { isProven } from "./session.ts";

export interface Status {
  headline: string;
  detail: string;
  tone?: "won" | "impossible";
}

const GOALS = {
  dark: "Turn every light off",
  lit: "Turn every light on",
  drawn: "Light just the cells with a diamond",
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

export function presses(count: number): string {
  return `${count} ${count === 1 ? "press" : "presses"}`;
}

export function status(hint: number | undefined): Status {
  const { game, answer } = session.now;
  if (session.activity === "making") return { headline: "Making a level…", detail: "" };
  if (answer?.kind === "impossible") {
    // Most boards that are only half copied have no solution.
    const isCopying = mode.value === "solve" && tool.value === "lights";
    const detail = sentence(answer.reason) + (isCopying ? " If you are still copying, go on." : "");
    return { headline: "No solution", detail, tone: "impossible" };
  }
  if (isAtTarget(game)) return atTarget();
  if (mode.value === "play") return playing(hint);
  if (answer) return solving(answer);
  if (session.activity) return { headline: "Searching…", detail: "" };
  return { headline: "No answer yet", detail: "The search ended before it had a solution." };
}

function atTarget(): Status {
  const [made, par] = [session.presses.length, session.start.answer];
  if (made === 0) {
    const advice = { ...TOOLS, press: "Choose Set lights to copy your board, or paste one." };
    const detail = mode.value === "play" ? "Choose New level to play." : advice[tool.value];
    return { headline: "Nothing to solve yet", detail };
  }
  let detail = "";
  if (par?.kind === "solution" && made > par.count) detail = `It can be done in ${par.count}.`;
  if (par?.kind === "solution" && made === par.lowerBound)
    detail = "Perfect: nobody can do better.";
  return { headline: `Solved in ${presses(made)}`, detail, tone: "won" };
}

function playing(hint: number | undefined): Status {
  const { game, answer } = session.now;
  const headline = GOALS[targetKind(game)];
  if (hint !== undefined && answer?.kind === "solution") {
    const left = `${presses(answer.count)} from here`;
    return {
      headline,
      detail: `Press ${placeOf(hint, game.cols)}, with the dot. It takes ${left}.`,
    };
  }
  if (game.buttons) return { headline, detail: "Each press toggles a pattern of its own." };
  const move = MOVES[game.move] ?? "A press toggles the pattern of the drawn move.";
  return { headline, detail: game.wraps ? `${move} The edges wrap around.` : move };
}

function solving(answer: Solution): Status {
  if (isProven(answer) || session.activity) {
    return { headline: answer.summary, detail: TOOLS[tool.value] };
  }
  const estimate = answer.wait ? ` A proof would take ${answer.wait} more.` : "";
  const detail = `The dots solve it, and it takes at least ${answer.lowerBound}.${estimate}`;
  return { headline: answer.summary, detail };
}
