// Boards from pasted text or a file: one, a pack to choose from, or a link to one.

import { openLink } from "./address.ts";
import { mode, session, tool } from "./app.ts";
import { byId, onClick } from "./dom.ts";
import { engine } from "./engine.ts";
import { bytesOf, onFile, takePaste } from "./files.ts";
import type { Game, Pasted } from "./model.ts";
import { Notice, toast } from "./notice.ts";
import { Runner } from "./runner.ts";

/** A link's fields, up to the end of its checksum or else of its word. */
const LINK = /(?:#|^(?=v=\d+&))(v=(?:\S*?&check=\w*|\S*))/;

const text = byId("paste-text", HTMLTextAreaElement);
const symbols = byId("symbols", HTMLInputElement);
const menu = byId("pack", HTMLSelectElement);
const notice = new Notice("paste-notice");
const reader = new Runner();

let pack: Pasted["boards"] = [];

/** One of this page's links, from any copy of it, alone or in a line of a message. */
function linkIn(pasted: string): string | undefined {
  const line = pasted.trim();
  return /[\r\n]/.test(line) ? undefined : LINK.exec(line)?.[1];
}

function open(game: Game): void {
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
    const fragment = typeof input === "string" ? linkIn(input) : undefined;
    if (fragment !== undefined) {
      openLink(fragment);
      offer([]);
      return;
    }
    const bytes = await bytesOf(input);
    const pasted = await reader.run("read", session.now.game, bytes, symbols.value.trim());
    if (!pasted?.boards[0]) return;
    offer(pasted.boards);
    mode.value = "solve";
    open(pasted.boards[0].game);
    notice.tell(pasted.notes);
    byId("frame", HTMLElement).scrollIntoView({ block: "nearest" });
  });
}

/** A board of the pack, under the rules that have been chosen since it was read. */
function openChosen(): void {
  const chosen = pack[menu.selectedIndex]?.game;
  if (!chosen) return;
  const { move, wraps, target } = engine.resize(session.now.game, chosen.rows, chosen.cols);
  open({ ...chosen, move, wraps, target: chosen.buttons ? chosen.target : target });
}

export function pasteBoards(event: ClipboardEvent): void {
  const pasted = takePaste(event, text);
  if (pasted !== undefined) void readBoards(pasted);
}

export function setUpPaste(): void {
  onClick("paste-read", () => readBoards(text.value));
  onFile("paste", readBoards);
  menu.addEventListener("change", openChosen);
  // What was said of a text is not about the next board.
  let { start } = session;
  session.onChange(() => {
    if (start !== session.start) notice.clear();
    start = session.start;
  });
}
