// The answer to the board as it stands, and the search that it still needs.
//
// An answer is carried over a press without a search. One is due only if the press leaves the dots
// and the answer is then unproven.

import { differences, hasAny, isAtTarget, isSubset } from "../cells.ts";
import { engine } from "../engine.ts";
import type { Answer, Cells } from "../model.ts";
import { type Finding, perTable, positionOf, pressedOn, type Table } from "./table.ts";

export function isProven(answer: Answer | undefined): boolean {
  return answer?.kind === "impossible" || (!!answer && answer.count === answer.lowerBound);
}

/** On a tie the latest answer wins, since someone may be following its dots. */
function answerAt({ latest, par, start: { states } }: Table, pressed: Cells): Answer | undefined {
  const carried = [latest, par].flatMap((found) =>
    found?.answer
      ? [engine.follow(found.answer, differences(found.pressed, pressed, states), states)]
      : [],
  );
  const length = (answer: Answer): number => (answer.kind === "solution" ? answer.count : 0);
  return carried.find(isProven) ?? carried.sort((one, other) => length(one) - length(other))[0];
}

export const answerOf = perTable((table) => answerAt(table, pressedOn(table)));
export const parOf = perTable((table) => answerAt(table, table.par.pressed));

/** Whether a finding's dots lead to the position with these buttons pressed. */
function leadsTo({ pressed: from, answer }: Finding, pressed: Cells, states: number): boolean {
  if (answer?.kind !== "solution") return from === pressed;
  return isSubset(differences(from, pressed, states), answer.presses);
}

export function isSettled(table: Table): boolean {
  return isProven(answerOf(table)) || isAtTarget(positionOf(table));
}

/** The start comes first, since the score needs it. */
export const dueSearch = perTable((table): Finding | undefined => {
  if (table.par.search !== "over") return table.par;
  if (isSettled(table)) return undefined;
  const pressed = pressedOn(table);
  const guide = [table.latest, table.par].find(
    (found) => found && leadsTo(found, pressed, table.start.states),
  );
  if (guide) return guide.search === "over" ? undefined : guide;
  return { pressed, answer: answerOf(table), search: "limited" };
});

export function withFinding(table: Table, found: Finding): Table {
  return { ...table, [hasAny(found.pressed) ? "latest" : "par"]: found };
}

export function withoutSearch(table: Table): Table {
  const due = dueSearch(table);
  return due ? withoutSearch(withFinding(table, { ...due, search: "over" })) : table;
}

export function withUnlimitedSearch(table: Table): Table {
  const [pressed, answer] = [pressedOn(table), answerOf(table)];
  return withFinding(table, { pressed, answer, search: "unlimited" });
}
