// Errors and notes, in a region that screen readers announce.

import { byId, make, sentence } from "./dom.ts";
import type { Failure } from "./model.ts";

/** A sentence, with what the libraries put between backticks set as code. */
function phrase(text: string): (HTMLElement | string)[] {
  const parts = sentence(text).split(/`(.+?)`/);
  return parts.map((part, index) => (index % 2 === 1 ? make("code", part) : part));
}

export class Notice {
  readonly #region: HTMLElement;
  #timer = 0;

  constructor(id: string) {
    this.#region = byId(id, HTMLElement);
  }

  clear(): void {
    this.#show("note", []);
  }

  tell(notes: string[]): void {
    const lines = notes.map((note) => make("p", ...phrase(note)));
    this.#show("note", lines);
  }

  /** A note that goes away by itself. */
  flash(note: string): void {
    this.tell([note]);
    this.#timer = setTimeout(() => this.clear(), 6000);
  }

  fail(error: unknown): void {
    const { message, excerpt, advice = [] } = error as Failure;
    const parts = [make("p", make("strong", ...phrase(message)))];
    if (excerpt) parts.push(make("pre", excerpt[0], make("mark", excerpt[1] || " "), excerpt[2]));
    this.#show("error", [...parts, ...advice.map((text) => make("p", ...phrase(text)))]);
    this.#region.scrollIntoView({ block: "nearest" });
  }

  /** Does some work, and shows its failure if it has one. */
  async attempt(work: () => unknown): Promise<void> {
    this.clear();
    try {
      await work();
    } catch (error) {
      this.fail(error);
    }
  }

  #show(kind: "note" | "error", parts: HTMLElement[]): void {
    clearTimeout(this.#timer);
    this.#region.dataset.kind = kind;
    this.#region.replaceChildren(...parts);
  }
}

/** For whatever has no notice beside its own control. */
export const toast = new Notice("toast");
