// The board of Play and Solve, with its score, its status and its buttons.

import { adopt, mode, session, tool } from "./app.ts";
import { BoardView, type Marks } from "./board.ts";
import { filled, flipped, has, isAtTarget, targetKind } from "./cells.ts";
import { byId, isTyping, onClick, setText } from "./dom.ts";
import { toast } from "./notice.ts";
import { describeBounds } from "./runner.ts";
import { isProven, type Position } from "./session.ts";
import { status } from "./status.ts";

/** Most answers come sooner than this, and "Searching…" would only flicker. */
const PATIENCE_MS = 250;
/** A longer side makes cells too small for a finger on a phone. */
const LONGEST_UNZOOMED = 10;

const frame = byId("frame", HTMLElement);
const view = new BoardView(byId("board", HTMLElement), tap);
const card = byId("status", HTMLElement);
const zoom = byId("zoom", HTMLInputElement);

const undoButton = onClick("undo", () => session.undo());
const restartButton = onClick("restart", () => session.restart());
const hintButton = onClick("hint", () => {
  hinted = session.now;
  render();
  view.reveal(hint() ?? 0);
});
const searchButton = onClick("search", () =>
  session.activity ? session.stop() : session.searchOn(),
);

let hinted: Position | undefined;
let patience: { timer: number; isOver: boolean } | undefined;

function tap(index: number): void {
  const { game } = session.now;
  const layer = mode.value === "play" ? "press" : tool.value;
  if (session.activity === "making" || (has(game.holes, index) && layer !== "holes")) return;
  void toast.attempt(() => {
    if (layer === "holes" && game.buttons) throw { message: "a game of Flip has no holes" };
    if (layer !== "press") session.open({ ...game, [layer]: flipped(game[layer], index) });
    else if (mode.value !== "play" || !isAtTarget(game)) session.press(index);
  });
}

function hint(): number | undefined {
  const { game, answer } = session.now;
  if (hinted !== session.now || answer?.kind !== "solution" || isAtTarget(game)) return undefined;
  return answer.presses.indexOf("1");
}

/** Whether the page is taking the target to be a drawing. */
export function drawsTarget(): boolean {
  const isDrawing = mode.value === "solve" && tool.value === "target";
  return isDrawing || targetKind(session.settings) === "drawn";
}

function marks(): Marks {
  const { game, answer } = session.now;
  const target = drawsTarget() ? game.target : undefined;
  if (answer?.kind === "impossible") return { witness: answer.witness, target };
  if (mode.value !== "play") return { press: answer?.presses, target };
  const button = hint();
  return { press: button === undefined ? undefined : flipped(filled(game, false), button), target };
}

function renderBoard(): void {
  const { game } = session.now;
  const shown = marks();
  view.show(game, shown);
  for (const mark of ["press", "witness", "target"] as const) {
    byId(`legend-${mark}`, HTMLElement).hidden = shown[mark] === undefined;
  }
  const isLarge = Math.max(game.rows, game.cols) > LONGEST_UNZOOMED;
  byId("zoom-label", HTMLElement).hidden = !isLarge;
  frame.classList.toggle("zoomed", isLarge && zoom.checked);
  frame.classList.toggle("cutting", mode.value === "solve" && tool.value === "holes");
}

function renderScore(): void {
  const par = session.start.answer;
  const isBound = par !== undefined && !isProven(par);
  setText(byId("made", HTMLElement), `${session.presses.length}`);
  setText(byId("par-name", HTMLElement), isBound ? "Best known" : "Proven fewest");
  setText(byId("par", HTMLElement), par?.kind === "solution" ? `${par.count}` : "–");
}

function renderStatus(): void {
  const { activity, bounds, now } = session;
  const isSlow = patience?.isOver === true;
  card.ariaBusy = `${activity !== undefined && !isSlow}`;
  const isPending = activity === "making" || (activity && mode.value !== "play");
  if (isSlow || !isPending) {
    const { headline, detail, tone } = status(hint());
    setText(byId("headline", HTMLElement), headline);
    setText(byId("detail", HTMLElement), detail);
    card.dataset.tone = frame.dataset.tone = tone ?? "";
  }
  const canSearchOn = !activity && !isProven(now.answer) && !isAtTarget(now.game);
  // Its button must not vanish from under the finger that has just started a search.
  const hasFocus = searchButton === document.activeElement;
  byId("progress", HTMLElement).hidden = activity ? !isSlow && !hasFocus : !canSearchOn;
  byId("spinner", HTMLElement).hidden = !activity;
  setText(byId("bounds", HTMLElement), bounds ? describeBounds(bounds) : "");
  setText(searchButton, activity ? "Stop" : "Search without a time limit");
}

function keepPatience(): void {
  if (!session.activity) {
    clearTimeout(patience?.timer);
    patience = undefined;
  } else if (!patience) {
    const runOut = (): void => {
      patience = { timer: 0, isOver: true };
      render();
    };
    patience = { timer: setTimeout(runOut, PATIENCE_MS), isOver: false };
  }
}

function canUndo(): boolean {
  return mode.value === "play" ? session.presses.length > 0 : session.canUndo;
}

function render(): void {
  keepPatience();
  renderBoard();
  renderScore();
  renderStatus();
  const { game, answer } = session.now;
  undoButton.disabled = !canUndo();
  restartButton.disabled = session.presses.length === 0;
  hintButton.disabled = answer?.kind === "impossible" || isAtTarget(game);
}

function fill(isLit: boolean): void {
  const { game } = session.now;
  tool.value = isLit ? "press" : "lights";
  session.open({ ...game, lights: filled(game, isLit) });
}

export function setUpTable(): void {
  onClick("new-level", () => toast.attempt(() => adopt(session.settings)));
  onClick("all-off", () => fill(false));
  onClick("all-on", () => fill(true));
  zoom.addEventListener("change", render);
  document.addEventListener("keydown", (event) => {
    const isUndo = event.key === "z" && (event.ctrlKey || event.metaKey) && !event.shiftKey;
    if (!isUndo || mode.value === "judge" || isTyping(event) || !canUndo()) return;
    event.preventDefault();
    session.undo();
  });
  session.onChange(render);
}
