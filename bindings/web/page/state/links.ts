// A link to the board, and finding one in a text as it comes out of a mail or a chat.

import { engine } from "../engine.ts";
import { open } from "./play.ts";
import { type State, tableIn } from "./state.ts";
import { perTable, positionOf } from "./table.ts";

/** A link's fields, to the end of its checksum if it has one. */
const FIELDS = /(?<=#|^)v=\d+&(?:.*?&check=[0-9a-f]{8}|.*)/;

const linkTo = perTable((table) => {
  const showsAnswer = table.mode === "solve";
  return engine.writeLink({ game: showsAnswer ? positionOf(table) : table.start, showsAnswer });
});

/** What follows the `#`: in Play the start of the level, and in Solve the board as it stands. */
export function linkOf(state: State): string {
  return linkTo(tableIn(state));
}

export function openLink(state: State, fragment: string): State {
  const { game, showsAnswer } = engine.readLink(fragment);
  const mode = showsAnswer ? "solve" : "play";
  return { ...open(state, game, { mode, tool: "press", pack: undefined }), isJudging: false };
}

/** The first link in a text, and whether that text has no line without a part of it. */
export function findLink(text: string): { fragment: string; isAlone: boolean } | undefined {
  const unescaped = text.replace(/%([0-7][0-9a-f])/gi, (code) => decodeURIComponent(code));
  // A mail quotes a line with `>`.
  const parts = unescaped.split(/[\r\n]/).map((line) => line.replace(/^[>\s]+|\s/g, ""));
  const lines = parts.filter((line) => line !== "");
  const [first = "", last = "", joined] = [lines[0], lines.at(-1), lines.join("")];
  const found = FIELDS.exec(joined);
  if (!found) return undefined;
  const startsInFirst = found.index <= first.length || first.includes("://");
  const endsInLast = found.index + found[0].length > joined.length - last.length;
  return { fragment: found[0], isAlone: startsInFirst && endsInLast };
}
