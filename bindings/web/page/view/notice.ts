// Errors and notes, in a region that screen readers announce.

import type { Message, Offer } from "../state/state.ts";
import { act, current, set, watch } from "../state/store.ts";
import { bindButton } from "./controls.ts";
import { byId, make, setShown } from "./dom.ts";
import { sentence } from "./words.ts";

/** Long enough to read a note twice. */
const NOTE_MS = 8000;

/** A sentence, with what the libraries put between backticks set as code. */
function phrase(text: string): (HTMLElement | string)[] {
  const parts = sentence(text).split(/`(.+?)`/);
  return parts.map((part, index) => (index % 2 === 1 ? make("code", part) : part));
}

function buttons(offers: readonly Offer[]): HTMLElement {
  const row = make("div");
  row.className = "buttons";
  for (const { label, action } of offers) {
    row.appendChild(make("button", label)).addEventListener("click", () => act(action));
  }
  return row;
}

export function showMessage(id: string, { failure, notes = [], offers = [] }: Message): void {
  const parts = [...(failure?.advice ?? []), ...notes].map((text) => make("p", ...phrase(text)));
  if (failure?.excerpt) {
    const [before, mistake, after] = failure.excerpt;
    parts.unshift(make("pre", before, make("mark", mistake || " "), after));
  }
  if (failure) parts.unshift(make("p", make("strong", ...phrase(failure.message))));
  if (offers.length > 0) parts.push(buttons(offers));
  byId(id).dataset.kind = failure ? "error" : "note";
  byId(id).replaceChildren(...parts);
}

/** The toast floats above the page, so that no message moves a control. A mere note goes by itself. */
export function setUpToast(): void {
  let shown: Message | undefined;
  bindButton("dismiss", (state) => ({ ...state, message: undefined }));
  watch(({ message }) => {
    if (message === shown) return;
    shown = message;
    showMessage("toast", message ?? {});
    setShown("dismiss", byId("toast").hasChildNodes());
    if (!message || message.failure) return;
    setTimeout(() => current().message === message && set({ message: undefined }), NOTE_MS);
  });
}
