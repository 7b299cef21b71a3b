// Copying the link, and saving the picture.

import { isAtTarget } from "../cells.ts";
import type { Answer, Game } from "../model.ts";
import { answerOf, parOf } from "../state/answers.ts";
import { linkOf } from "../state/links.ts";
import { tableIn } from "../state/state.ts";
import { current, fail, set } from "../state/store.ts";
import { isWon, positionOf, type Table } from "../state/table.ts";
import { Runner } from "../work/runner.ts";
import { byId } from "./dom.ts";
import { download } from "./files.ts";
import { presses } from "./words.ts";

const TYPES = { png: "image/png", svg: "image/svg+xml" };

async function copyLink(): Promise<void> {
  try {
    await navigator.clipboard.writeText(new URL(`#${linkOf(current())}`, location.href).href);
  } catch {
    throw { message: "the browser refused to copy; the link is in the address bar" };
  }
  const use =
    location.protocol === "file:" ? ". Others can paste it into their copy of this page" : "";
  set({ message: { notes: [`link copied${use}`] } });
}

/** The board, its marks and its caption. After a win it is the start, and Play's has no dots. */
function subjectOf(table: Table): [Game, Answer | undefined, string] {
  const game = isWon(table) ? table.start : positionOf(table);
  const answer = isWon(table) ? parOf(table) : answerOf(table);
  if (answer?.kind === "impossible") return [game, answer, "no solution"];
  if (isAtTarget(game)) return [game, undefined, ""];
  const summary = answer?.summary ?? "";
  if (table.mode === "solve") return [game, answer, summary];
  return [game, undefined, isWon(table) ? `solved in ${presses(table.presses.length)}` : summary];
}

async function savePicture(format: "png" | "svg", painter: Runner): Promise<void> {
  const [game, marks, caption] = subjectOf(tableIn(current()));
  const file = await painter.run("picture", [game, marks, caption, format]);
  download(`flipsolve-${game.rows}x${game.cols}.${format}`, file.slice(), TYPES[format]);
}

export function setUpShare(): void {
  byId("copy-link").addEventListener("click", () => copyLink().catch(fail));
  for (const format of ["png", "svg"] as const) {
    const painter = new Runner();
    byId(`save-${format}`).addEventListener("click", () =>
      savePicture(format, painter).catch(fail),
    );
  }
}
