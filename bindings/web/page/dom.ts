// Finding and filling the elements of `index.html`. Text only ever enters the page as text.

export function byId<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return found;
}

export function onClick(id: string, act: () => unknown): HTMLButtonElement {
  const button = byId(id, HTMLButtonElement);
  button.addEventListener("click", () => act());
  return button;
}

export function make(tag: string, ...children: (Node | string)[]): HTMLElement {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

/** Leaves equal text alone, or a screen reader would say it again. */
export function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export function sentence(text: string): string {
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}${/[.?!…]$/.test(text) ? "" : "."}`;
}

/** A group of radio buttons, whose values are the `T`s. */
export class Choice<T extends string> {
  readonly #inputs: HTMLInputElement[];

  constructor(name: string) {
    this.#inputs = [...document.querySelectorAll<HTMLInputElement>(`input[name=${name}]`)];
  }

  get value(): T {
    return this.#inputs.find((input) => input.checked)?.value as T;
  }

  set value(value: T) {
    for (const input of this.#inputs) input.checked = input.value === value;
  }

  onChange(listener: () => void): void {
    for (const input of this.#inputs) input.addEventListener("change", listener);
  }
}

export function randomSeed(): number {
  return Math.floor(Math.random() * 2 ** 32);
}

/** Whether a key or a paste is meant for a field of text. */
export function isTyping({ target }: Event): boolean {
  return target instanceof Element && target.matches("textarea, [type=text], [type=number]");
}
