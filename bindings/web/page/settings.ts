// The size, the difficulty and the rules.

import { adopt, CLASSIC, difficulty, mode, session, tool } from "./app.ts";
import { BoardView, CELL_WORDS } from "./board.ts";
import { filled, flipped, refitted, targetKind } from "./cells.ts";
import { byId, onClick } from "./dom.ts";
import { engine } from "./engine.ts";
import type { Game } from "./model.ts";
import { toast } from "./notice.ts";
import { drawsTarget } from "./table.ts";

/** The middle of the 5×5 board on which a move is shown and drawn. */
const CENTRE = 12;

const rows = byId("rows", HTMLInputElement);
const cols = byId("cols", HTMLInputElement);
const move = byId("move", HTMLSelectElement);
const wrap = byId("wrap", HTMLInputElement);
const target = byId("target", HTMLSelectElement);
const stencil = new BoardView(byId("stencil", HTMLElement), draw, {
  ...CELL_WORDS,
  lit: "toggled",
  dark: "not toggled",
  press: "the pressed cell",
});
const fillButton = onClick("fill-holes", () => change((game) => ({ holes: filled(game, false) })));

/** The side that someone is typing, which a late answer must not overwrite. */
let typed: HTMLInputElement | undefined;

/** Whatever becomes of a change, the controls end up showing the game that is open. */
async function change(edit: (game: Game) => Partial<Game>): Promise<void> {
  await toast.attempt(() => adopt({ ...session.settings, ...edit(session.settings) }));
  render();
}

function resized(old: Game): Game {
  typed = undefined;
  const game = engine.resize(old, Number(rows.value), Number(cols.value));
  if (mode.value === "play") return game;
  const [lights, holes] = [refitted(old.lights, old, game), refitted(old.holes, old, game)];
  const isDrawn = targetKind(old) === "drawn";
  return {
    ...game,
    lights,
    holes,
    target: isDrawn ? refitted(old.target, old, game) : game.target,
  };
}

/** What one press in the middle toggles. */
function footprint({ move }: Game): Game {
  const game = { ...CLASSIC, move };
  return { ...game, lights: engine.press(game, CENTRE) };
}

function drawing(cells: string): string {
  return cells.replace(/.{5}(?!$)/g, "$&/");
}

function draw(index: number): void {
  void change((game) => ({ move: drawing(flipped(footprint(game).lights, index)) }));
}

function chooseMove(game: Game): Partial<Game> {
  const chosen = move.value === "drawn" ? drawing(footprint(game).lights) : move.value;
  return { move: chosen, buttons: undefined };
}

function chooseTarget(): void {
  if (target.value === "drawn") {
    mode.value = "solve";
    tool.value = "target";
    session.notify();
    return;
  }
  const isLit = target.value === "lit";
  if (tool.value === "target") tool.value = "lights";
  void change((game) => ({ target: filled(game, isLit) }));
}

function render(): void {
  const game = session.settings;
  showSide(rows, game.rows);
  showSide(cols, game.cols);
  const isListed = game.buttons !== undefined;
  const name = /^[01]/.test(game.move) ? "drawn" : game.move;
  choose(move, isListed ? "listed" : name);
  choose(target, drawsTarget() ? "drawn" : targetKind(game));
  byId("listed-move", HTMLOptionElement).hidden = !isListed;
  byId("stencil-box", HTMLElement).hidden = wrap.disabled = isListed;
  wrap.checked = game.wraps && !isListed;
  fillButton.hidden = !game.holes.includes("1");
  stencil.show(footprint(game), { press: flipped(CLASSIC.lights, CENTRE) });
}

function showSide(side: HTMLInputElement, length: number): void {
  if (side !== typed && side.value !== `${length}`) side.value = `${length}`;
}

/** Setting the same value again would disturb a menu that is open. */
function choose(menu: HTMLSelectElement, value: string): void {
  if (menu.value !== value) menu.value = value;
}

export function setUpSettings(): void {
  for (const side of [rows, cols]) {
    side.addEventListener("input", () => {
      typed = side;
    });
    side.addEventListener("blur", () => {
      typed = undefined;
    });
    side.addEventListener("change", () => change(resized));
  }
  difficulty.onChange(() => change(() => ({})));
  move.addEventListener("change", () => change(chooseMove));
  wrap.addEventListener("change", () => change(() => ({ wraps: wrap.checked })));
  target.addEventListener("change", chooseTarget);
  session.onChange(render);
}
