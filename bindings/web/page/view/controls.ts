// Ties a control to the state both ways: what it shows, and the action that it gives. No control
// keeps a value of its own.

import type { Action, State } from "../state/state.ts";
import { act, watch } from "../state/store.ts";
import { byId } from "./dom.ts";

type Show<T> = (state: State) => T;
type Change<T> = (state: State, value: T) => State;

// A browser would put the values of an earlier visit back, behind the state's back.
for (const control of document.querySelectorAll("input, select, textarea")) {
  control.setAttribute("autocomplete", "off");
}

/** A button that is off is not `disabled`, which would drop the focus. */
export function bindButton(id: string, action: Action, isOn: Show<boolean> = () => true): void {
  const button = byId(id);
  button.addEventListener("click", () => act((state) => (isOn(state) ? action(state) : state)));
  watch((state) => {
    button.ariaDisabled = isOn(state) ? null : "true";
  });
}

export function bindCheckbox(id: string, show: Show<boolean>, change: Change<boolean>): void {
  const box = byId(id, HTMLInputElement);
  box.addEventListener("change", () => act((state) => change(state, box.checked)));
  watch((state) => {
    box.checked = show(state);
  });
}

export function bindRadios<T extends string>(name: string, show: Show<T>, change: Change<T>): void {
  for (const radio of document.querySelectorAll<HTMLInputElement>(`input[name=${name}]`)) {
    radio.addEventListener("change", () => act((state) => change(state, radio.value as T)));
    watch((state) => {
      radio.checked = radio.value === show(state);
    });
  }
}

/** A menu, or a field of text. */
export function bindField<T extends string>(id: string, show: Show<T>, change: Change<T>): void {
  const field = byId(id) as HTMLSelectElement | HTMLInputElement | HTMLTextAreaElement;
  const event = field instanceof HTMLSelectElement ? "change" : "input";
  field.addEventListener(event, () => act((state) => change(state, field.value as T)));
  watch((state) => {
    // Setting the same value again would move the caret, or disturb a menu that is open.
    if (field.value !== show(state)) field.value = show(state);
  });
}

/** A number counts once it is entered. Until then, no new state overwrites the typing. */
export function bindNumber(id: string, show: Show<number>, change: Change<number>): void {
  const field = byId(id, HTMLInputElement);
  let isTyped = false;
  const enter = (): void => {
    if (!isTyped) return;
    isTyped = false;
    act((state) => change(state, Number(field.value)));
  };
  field.addEventListener("input", (event) => {
    // The browser's own undo reaches this field from anywhere on the page, and must not resize.
    isTyped = !(event instanceof InputEvent && event.inputType.startsWith("history"));
    if (!isTyped) act((state) => state);
  });
  field.addEventListener("change", enter);
  field.addEventListener("blur", enter);
  watch((state) => {
    if (!isTyped && field.value !== `${show(state)}`) field.value = `${show(state)}`;
  });
}
