// The board of Play and Solve, with its score, its legend and its buttons.

import { filled, flipped, hasDials, isAtTarget } from "../cells.ts";
import { answerOf, isProven, parOf } from "../state/answers.ts";
import { canRedo, canUndo, chooseTool, fill, redo, restart, tap, undo } from "../state/play.ts";
import { targetKindIn } from "../state/rules.ts";
import { hintIn, orderIn, type State, tableIn } from "../state/state.ts";
import { act, current, watch } from "../state/store.ts";
import { positionOf, type Tool } from "../state/table.ts";
import { BoardView, fittingPitch, type Scene } from "./board.ts";
import { bindButton, bindCheckbox, bindRadios } from "./controls.ts";
import { byId, setShown, setText } from "./dom.ts";

/** Cells that lie fewer pixels apart are hard to hit with a finger. */
const SMALLEST_EASY_PITCH = 36;

const view = new BoardView(byId("board"), (index) => act((state) => tap(state, index)));

/** The room for the board, in pixels. */
let room = { width: Number.POSITIVE_INFINITY, height: Number.POSITIVE_INFINITY };
let revealedHint: number | undefined;

function sceneOf(state: State): Scene {
  const [table, order] = [tableIn(state), orderIn(state)];
  if (order?.isSketch) {
    const { rules } = order;
    return { game: { ...rules, lights: filled(rules, false) }, target: rules.target };
  }
  const [game, answer, hint] = [positionOf(table), answerOf(table), hintIn(state)];
  const isDrawn = targetKindIn({ ...state, order: undefined }) === "drawn";
  const scene = { game, target: isDrawn ? game.target : undefined };
  if (answer?.kind === "impossible") return { ...scene, witness: answer.witness };
  if (isAtTarget(game)) return scene;
  if (table.mode === "solve") return { ...scene, press: answer?.presses };
  return hint === undefined ? scene : { ...scene, press: flipped(filled(game, false), [hint]) };
}

function dialLegend({ game, press, witness, target }: Scene): string {
  const entries = [press && "+n tap n times", witness && "×n weight", target && "→ target"];
  return entries.filter(Boolean).join(" · ") || `states 0 to ${game.states - 1}`;
}

function renderBoard(state: State): void {
  const [scene, { mode, tool }, hint] = [sceneOf(state), tableIn(state), hintIn(state)];
  view.show(scene);
  for (const mark of ["press", "witness", "target"] as const) {
    setShown(`legend-${mark}`, scene[mark] !== undefined && !hasDials(scene.game));
  }
  byId("frame").classList.toggle("dials", hasDials(scene.game));
  setShown("legend-dials", hasDials(scene.game));
  setText("legend-dials", dialLegend(scene));
  const isTight = fittingPitch(scene.game, room) < SMALLEST_EASY_PITCH;
  setShown("zoom-label", isTight);
  byId("frame").classList.toggle("zoomed", isTight && state.isZoomed);
  byId("frame").classList.toggle("cutting", mode === "solve" && tool === "holes");
  if (hint !== undefined && hint !== revealedHint) view.reveal(hint);
  revealedHint = hint;
}

function renderScore(state: State): void {
  const [table, par] = [tableIn(state), parOf(tableIn(state))];
  setText("made", `${table.presses.length}`);
  setText("par-name", par && !isProven(par) ? "Best known" : "Proven fewest");
  setText("par", par?.kind === "solution" ? `${par.count}` : "–");
}

function canHint(state: State): boolean {
  const table = tableIn(state);
  const isOpen = answerOf(table)?.kind !== "impossible" && !isAtTarget(positionOf(table));
  return isOpen && !orderIn(state);
}

export function setUpTable(): void {
  bindButton("undo", undo, canUndo);
  bindButton("redo", redo, canRedo);
  bindButton("hint", (state) => ({ ...state, isHinted: true }), canHint);
  bindButton("restart", restart, (state) => tableIn(state).presses.length > 0);
  bindButton("all-off", (state) => fill(state, false));
  bindButton("all-on", (state) => fill(state, true));
  bindRadios<Tool>("tool", (state) => tableIn(state).tool, chooseTool);
  bindCheckbox(
    "zoom",
    ({ isZoomed }) => isZoomed,
    (state, isZoomed) => ({ ...state, isZoomed }),
  );
  watch(renderBoard);
  watch(renderScore);

  const scroller = byId("scroller");
  new ResizeObserver(() => {
    // The Judge tab leaves no room at all.
    if (scroller.offsetWidth > 0) room = scroller.getBoundingClientRect();
    renderBoard(current());
  }).observe(scroller, { box: "border-box" });
}
