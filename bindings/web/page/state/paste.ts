// Actions on pasted text and opened files: one board, a pack to choose from, or a link.

import { capped, filled, isSameSize, targetKind } from "../cells.ts";
import type { Failure, Game, Pasted } from "../model.ts";
import { findLink, openLink } from "./links.ts";
import { open } from "./play.ts";
import { targetFor } from "./rules.ts";
import { type Offer, type Reading, rulesIn, type State } from "./state.ts";
import type { Setup } from "./table.ts";

/** What stands under Symbols holds for this one input. */
export function read(state: State, input: Reading["input"]): State {
  const link = typeof input === "string" ? findLink(input) : undefined;
  if (link?.isAlone) return openLink({ ...state, symbols: "" }, link.fragment);
  const manner = { symbols: state.symbols.trim(), states: rulesIn(state).states };
  return { ...state, symbols: "", message: undefined, reading: { input, manner } };
}

export function typeDraft(state: State, draft: string): State {
  return { ...state, draft, isDraftUnread: draft.trim() !== "" };
}

/** A paste outside the box shows in it, unless that would replace text that is still to be read. */
export function readPaste(state: State, text: string): State {
  return read(state.isDraftUnread ? state : { ...state, draft: text }, text);
}

/** Opens a board under the rules on the table, unless it has its own. */
function openBoard(state: State, board: Game, setup: Partial<Setup>, notes: string[]): State {
  const rules = rulesIn(state);
  const losesTarget = targetKind(rules) === "drawn" && !isSameSize(rules, board);
  const target = losesTarget ? filled(board, false) : capped(targetFor(rules, board), board.states);
  const { move, wraps, endsSame } = rules;
  const game = board.buttons ? board : { ...board, move, wraps, target, endsSame };
  const loss = "the drawn target is for another size, so the target is now lights off";
  const message = { notes: losesTarget && !board.buttons ? [...notes, loss] : notes };
  return { ...open(state, game, { ...setup, tool: "press" }), message };
}

export function take(state: State, { input }: Reading, { boards, notes }: Pasted): State {
  if (!boards[0]) throw { message: "there is no board in this" };
  const pack = boards.length > 1 ? { boards, chosen: 0 } : undefined;
  const count = pack ? [`read a pack of ${boards.length} boards`] : [];
  const taken = input === state.draft ? { ...state, isDraftUnread: false } : state;
  return openBoard(taken, boards[0].game, { mode: "solve", pack }, [...count, ...notes]);
}

export function chooseFromPack(state: State, chosen: number): State {
  const boards = state.tables.now.pack?.boards;
  const board = boards?.[chosen];
  return board ? openBoard(state, board.game, { pack: { boards, chosen } }, []) : state;
}

/** Says why an input was not read, and offers the ways in which it could be. */
export function refuse(state: State, { input }: Reading, failure: Failure): State {
  const offers: Offer[] = (failure.retries ?? []).map(([label, manner]) => ({
    label,
    action: (state) => ({ ...state, message: undefined, reading: { input, manner } }),
  }));
  const link = typeof input === "string" ? findLink(input) : undefined;
  if (link) {
    offers.push({ label: "Open its link", action: (state) => openLink(state, link.fragment) });
  }
  return { ...state, reading: undefined, message: { failure, offers } };
}
