// The state in the tab's session storage, under the name of its entry in the browser's history.
//
// Browsers give about 5 million characters there, and the state is written at every tap. So it is
// cut down where it is large: the far ends of Undo and Redo go, and so does a large pack or file.

import type { Titled } from "../model.ts";
import type { Question, State } from "./state.ts";
import type { Pack, Table } from "./table.ts";
import { trimmed } from "./timeline.ts";

/** A page whose `State` has another shape takes another number, and falls back on the link. */
const PREFIX = "flipsolve-2:";
/** The characters for each direction of a timeline, and for the packs, a file or a judge's answer. */
const ROOM = 500_000;
/** What the names and the short fields of a table or a board come to. */
const OVERHEAD = 300;

function boardSize({ game: { lights, buttons = [] } }: Titled): number {
  const listed = buttons.reduce((sum, cells) => sum + cells.length, 0);
  return OVERHEAD + 3 * lights.length + 4 * listed;
}

function tableSize({ start, presses }: Table): number {
  return boardSize({ game: start }) + 2 * start.lights.length + 5 * presses.length;
}

function questionSize({ text, attachment }: Question): number {
  const length = attachment?.bytes?.length ?? 0;
  return OVERHEAD + text.length + (length <= ROOM ? length : 0);
}

/** The packs for which there is room, that of the open table first. */
function packsIn({ tables: { now, past, future } }: State): Pack["boards"][] {
  const packs = new Set(
    [now, ...past, ...future].flatMap(({ pack }) => (pack ? [pack.boards] : [])),
  );
  let room = ROOM;
  return [...packs].filter((boards) => {
    const size = boards.reduce((sum, board) => sum + boardSize(board), 0);
    if (size > room) return false;
    room -= size;
    return true;
  });
}

/** Many tables share one pack, so the packs stand apart, and a table has the number of its own. */
function encode(state: State): string {
  const packs = packsIn(state);
  const shorten = (key: string, value: unknown): unknown => {
    if (key === "pack" && value) {
      const boards = packs.indexOf((value as Pack).boards);
      return boards < 0 ? undefined : { ...value, boards };
    }
    if (!(value instanceof Uint8Array)) return value;
    if (value.length > ROOM) return undefined;
    return Array.from(value, (byte) => String.fromCharCode(byte)).join("");
  };
  const kept: State = {
    ...state,
    tables: trimmed(state.tables, ROOM, tableSize),
    questions: trimmed(state.questions, ROOM, questionSize),
    // A longer answer is worked out again.
    ruling: (state.ruling?.answer?.length ?? 0) <= ROOM ? state.ruling : undefined,
    reading: undefined,
    message: undefined,
  };
  const text = JSON.stringify(kept, shorten);
  return `${text}\n${JSON.stringify(packs)}`;
}

function decode(saved: string): State {
  const [text = "", list = ""] = saved.split("\n");
  const packs: Titled[][] = JSON.parse(list);
  return JSON.parse(text, (key, value) => {
    if (key === "boards") return packs[value];
    return key === "bytes" ? Uint8Array.from(value as string, (it) => it.charCodeAt(0)) : value;
  });
}

/** When the storage is full, this state gets the room of the others, and of its own old copy. */
export function save(entry: string, state: State): void {
  const text = encode(state);
  const write = (): true => {
    sessionStorage.setItem(PREFIX + entry, text);
    return true;
  };
  if (unlessRefused(write)) return;
  unlessRefused(() => {
    const keys = Object.keys(sessionStorage).filter((key) => key.startsWith(PREFIX));
    for (const key of keys) sessionStorage.removeItem(key);
    write();
  });
}

export function load(entry: string): State | undefined {
  const saved = unlessRefused(() => sessionStorage.getItem(PREFIX + entry));
  return saved ? decode(saved) : undefined;
}

/** A browser that blocks cookies gives no storage. Its address bar still has the board. */
function unlessRefused<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch (error) {
    if (error instanceof DOMException) return undefined;
    throw error;
  }
}
