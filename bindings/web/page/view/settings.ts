// The size, the difficulty and the rules.

import { filled, hasAny, type TargetKind } from "../cells.ts";
import type { Difficulty, Game } from "../model.ts";
import {
  CENTRE,
  changeRules,
  chooseDifficulty,
  chooseMove,
  chooseStates,
  chooseTarget,
  drawMove,
  footprint,
  resize,
  targetKindIn,
} from "../state/rules.ts";
import { CLASSIC, orderIn, rulesIn, type State, tableIn } from "../state/state.ts";
import { act, watch } from "../state/store.ts";
import { BoardView, CELL_WORDS } from "./board.ts";
import { bindButton, bindCheckbox, bindField, bindNumber, bindRadios } from "./controls.ts";
import { byId, setShown } from "./dom.ts";

const stencil = new BoardView(byId("stencil"), (cell) => act((state) => drawMove(state, [cell])), {
  ...CELL_WORDS,
  lit: "toggled",
  dark: "not toggled",
  press: "the pressed cell",
});

function moveName({ buttons, move }: Game): string {
  if (buttons) return "listed";
  return /^[01]/.test(move) ? "drawn" : move;
}

function render(state: State): void {
  const game = rulesIn(state);
  setShown("listed-move", !!game.buttons);
  setShown("stencil-box", !game.buttons);
  setShown("wrap-label", !game.buttons);
  setShown("fill-holes", hasAny(game.holes));
  stencil.show({ game: { ...CLASSIC, lights: footprint(game) }, press: CENTRE });
}

export function setUpSettings(): void {
  bindNumber(
    "rows",
    (state) => rulesIn(state).rows,
    (state, rows) => resize(state, rows, rulesIn(state).cols),
  );
  bindNumber(
    "cols",
    (state) => rulesIn(state).cols,
    (state, cols) => resize(state, rulesIn(state).rows, cols),
  );
  bindRadios<Difficulty>(
    "difficulty",
    (state) => (orderIn(state) ?? tableIn(state)).difficulty,
    chooseDifficulty,
  );
  bindField(
    "states",
    (state) => `${rulesIn(state).states}`,
    (state, states) => chooseStates(state, Number(states)),
  );
  bindField("move", (state) => moveName(rulesIn(state)), chooseMove);
  bindField<TargetKind>("target", targetKindIn, chooseTarget);
  bindCheckbox(
    "wrap",
    (state) => rulesIn(state).wraps,
    (state, wraps) => changeRules(state, { wraps }),
  );
  bindButton("fill-holes", (state) => changeRules(state, { holes: filled(rulesIn(state), false) }));
  watch(render);
}
