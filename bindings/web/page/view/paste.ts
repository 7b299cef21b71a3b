// Input from the paste box, from a file, or from a paste or a drop anywhere on the page.

import type { Titled } from "../model.ts";
import { askAbout } from "../state/judge.ts";
import { findLink } from "../state/links.ts";
import { chooseFromPack, read, readPaste, typeDraft } from "../state/paste.ts";
import { type State, tableIn } from "../state/state.ts";
import { act, current, fail, watch } from "../state/store.ts";
import { placeInPack } from "../state/table.ts";
import { bindButton, bindField } from "./controls.ts";
import { byId, isTyping, setShown } from "./dom.ts";
import { bytesOf, LONGEST_SHOWN, onFile } from "./files.ts";

const LONGEST_TITLE = 80;

let listed: readonly Titled[] | undefined;
let wasReading = false;

/** Takes an input that no box shows, for the tab that was open when it came. */
function takeUnshown(input: Blob | string, name: string): void {
  const { isJudging } = current();
  const take = (bytes: Uint8Array): void =>
    act((state) => (isJudging ? askAbout(state, { name, bytes }) : read(state, bytes)));
  bytesOf(input).then(take, fail);
}

function takeFile(file: File): void {
  takeUnshown(file, file.name);
}

function onPaste(event: ClipboardEvent): void {
  const text = event.clipboardData?.getData("text/plain") ?? "";
  const isLong = text.length > LONGEST_SHOWN;
  const isInNumber = (event.target as HTMLInputElement).type === "number";
  const isForNumber = isInNumber && /^\d+$/.test(text.trim());
  if (!text || (!isLong && (isTyping(event) || isForNumber))) return;
  event.preventDefault();
  if (isLong) takeUnshown(text, "a long paste");
  else if (current().isJudging && !findLink(text)?.isAlone) act((state) => askAbout(state, text));
  else act((state) => readPaste(state, text));
}

function onDrop(event: DragEvent): void {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  takeFile(file);
}

function renderPack(state: State): void {
  const boards = tableIn(state).pack?.boards;
  setShown("pack-label", boards !== undefined);
  if (!boards || boards === listed) return;
  listed = boards;
  const options = boards.map(
    ({ title }, at) => new Option(title?.slice(0, LONGEST_TITLE) ?? `Board ${at + 1}`, `${at}`),
  );
  const none = new Option(`Choose one of ${boards.length}`, "");
  none.hidden = none.disabled = true;
  byId("pack").replaceChildren(none, ...options);
}

/** On a phone the paste box is far below the board. */
function showWhatWasRead({ reading, message }: State): void {
  const isRead = wasReading && !reading && !message?.failure;
  if (isRead) byId("frame").scrollIntoView({ block: "nearest" });
  wasReading = reading !== undefined;
}

export function setUpPaste(): void {
  bindField("draft", (state) => state.draft, typeDraft);
  bindField(
    "symbols",
    (state) => state.symbols,
    (state, symbols) => ({ ...state, symbols }),
  );
  bindButton("paste-read", (state) => read(state, state.draft));
  watch(renderPack);
  watch(showWhatWasRead);
  bindField(
    "pack",
    (state) => `${placeInPack(tableIn(state)) ?? ""}`,
    (state, place) => chooseFromPack(state, Number(place)),
  );
  onFile("paste", takeFile);
  onFile("judge", takeFile);
  document.addEventListener("paste", onPaste);
  document.addEventListener("drop", onDrop);
  document.addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
}
