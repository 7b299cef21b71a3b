// Boards from pasted text or a file: one, a pack to choose from, or a link to one.

import { openLink } from "./address.ts";
import { mode, session, tool } from "./app.ts";
import { byId, isTyping, onClick } from "./dom.ts";
import { bytesOf, onFile } from "./files.ts";
import type { Game, Pasted } from "./model.ts";
import { Notice, toast } from "./notice.ts";
import { Runner } from "./runner.ts";

/** One of this page's links, wherever that copy of the page was. */
const LINK = /^\s*[^\s#]*#(v=\S*)\s*$/;
/** A longer text is read without being shown, since laying it out would freeze the page. */
const LONGEST_SHOWN = 200_000;

const text = byId("paste-text", HTMLTextAreaElement);
const symbols = byId("symbols", HTMLInputElement);
const menu = byId("pack", HTMLSelectElement);
const notice = new Notice("paste-notice");
const reader = new Runner();

let pack: Pasted["boards"] = [];

function open(game: Game): void {
  mode.value = "solve";
  tool.value = "press";
  session.open(game);
}

function offer(boards: Pasted["boards"]): void {
  pack = boards;
  const titles = boards.map(({ title }, index) => title?.slice(0, 80) ?? `Board ${index + 1}`);
  menu.replaceChildren(...titles.map((title) => new Option(title)));
  byId("pack-label", HTMLElement).hidden = boards.length < 2;
}

export function readBoards(input: Blob | string): Promise<void> {
  // A stray paste in Play must not give the level's answer away.
  return (mode.value === "solve" ? notice : toast).attempt(async () => {
    const fragment = typeof input === "string" ? LINK.exec(input)?.[1] : undefined;
    if (fragment !== undefined) return openLink(fragment);
    const bytes = await bytesOf(input);
    const pasted = await reader.run("read", session.now.game, bytes, symbols.value.trim());
    if (!pasted?.boards[0]) return;
    offer(pasted.boards);
    notice.tell(pasted.notes);
    open(pasted.boards[0].game);
    byId("frame", HTMLElement).scrollIntoView({ block: "nearest" });
  });
}

/** A board of the pack, under the move that has been chosen since it was read. */
function openChosen(): void {
  const [chosen, { move, wraps }] = [pack[menu.selectedIndex], session.now.game];
  if (chosen) open({ ...chosen.game, move, wraps });
}

export function setUpPaste(): void {
  onClick("paste-read", () => readBoards(text.value));
  onFile("paste", readBoards);
  menu.addEventListener("change", openChosen);
  document.addEventListener("paste", (event) => {
    const pasted = event.clipboardData?.getData("text/plain") ?? "";
    const isLong = pasted.length > LONGEST_SHOWN;
    const isForField = isTyping(event) && !(isLong && event.target === text);
    if (!pasted || mode.value === "judge" || isForField) return;
    event.preventDefault();
    text.value = isLong ? "" : pasted;
    void readBoards(pasted);
  });
}
