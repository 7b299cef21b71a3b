// Finding and filling the elements of `index.html`. Text only ever enters the page as text.

export function byId(id: string): HTMLElement;
export function byId<T extends HTMLElement>(id: string, type: new () => T): T;
export function byId(id: string, type: new () => HTMLElement = HTMLElement): HTMLElement {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return found;
}

export function make(tag: string, ...children: (Node | string)[]): HTMLElement {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

/** Leaves equal text alone, or a screen reader would say it again. */
export function setText(id: string, text: string): void {
  const element = byId(id);
  if (element.textContent !== text) element.textContent = text;
}

/** What is hidden leaves the focus to its section, so that the keyboard keeps its place. */
export function setShown(id: string, isShown: boolean): void {
  const element = byId(id);
  const heir = element.parentElement?.closest<HTMLElement>("section, main");
  if (!isShown && heir && element.contains(document.activeElement)) {
    heir.tabIndex = -1;
    heir.focus({ preventScroll: true });
  }
  element.hidden = !isShown;
}

/** Whether a key or a paste is meant for a field of text. */
export function isTyping({ target }: Event): boolean {
  return target instanceof Element && target.matches("textarea, [type=text]");
}
