// The work that a state calls for. A job runs for as long as the state wants it, so nothing else
// has to stop one, and a late result cannot land on the wrong board.

import { engine, randomSeed } from "../engine.ts";
import type { Answer, Failure, Game } from "../model.ts";
import { dueSearch, withFinding } from "../state/answers.ts";
import { rule } from "../state/judge.ts";
import { refuse, take } from "../state/paste.ts";
import { amend, deal, stop } from "../state/play.ts";
import {
  activityIn,
  isBeingJudged,
  type Order,
  orderIn,
  type Question,
  type Reading,
  type Ruling,
  type State,
} from "../state/state.ts";
import { act, current, fail, watch } from "../state/store.ts";
import type { Finding } from "../state/table.ts";
import { Runner } from "./runner.ts";

/** The command's default too. */
const SEARCH_SECONDS = 10;

/** Keeps `job` running on the arguments that the state wants, and starts it anew when they change. */
function keep<Args extends unknown[]>(
  wanted: (state: State) => Args | undefined,
  job: (runner: Runner, ...args: Args) => Promise<void>,
): void {
  const runner = new Runner();
  let running: Args | undefined;
  watch((state) => {
    const args = wanted(state);
    if (args?.every((arg, index) => arg === running?.[index])) return;
    running = args;
    runner.abandon();
    if (args) void job(runner, ...args);
  });
}

function bytesOf(input: string | Uint8Array): Uint8Array {
  return typeof input === "string" ? new TextEncoder().encode(input) : input;
}

function giveUp(failure: unknown): void {
  act(stop);
  fail(failure);
}

function make(runner: Runner, { rules, difficulty }: Order): Promise<void> {
  const level = runner.run("generate", [rules, difficulty, randomSeed()]);
  return level.then((level) => act((state) => deal(state, level)), giveUp);
}

function read(runner: Runner, reading: Reading): Promise<void> {
  return runner.run("read", [bytesOf(reading.input), reading.manner]).then(
    (pasted) => act((state) => take({ ...state, reading: undefined }, reading, pasted)),
    (failure: Failure) => act((state) => refuse(state, reading, failure)),
  );
}

type Search = [start: Game, pressed: Finding["pressed"], search: Finding["search"]];

function wantedSearch(state: State): Search | undefined {
  const due = activityIn(state) === "searching" ? dueSearch(state.tables.now) : undefined;
  return due && [state.tables.now.start, due.pressed, due.search];
}

/** Each better answer goes into the state as it is found, so Stop has nothing to lose. */
function search(runner: Runner, ...[start, pressed, kind]: Search): Promise<void> {
  const learn = (answer: Answer, search: Finding["search"]): void =>
    act((state) => amend(state, withFinding(state.tables.now, { pressed, answer, search })));
  const game = { ...start, lights: engine.press(start, pressed) };
  const known = dueSearch(current().tables.now)?.answer;
  const seconds = kind === "limited" ? SEARCH_SECONDS : undefined;
  const answer = runner.run("solve", [game, known, seconds], (best) => learn(best, kind));
  return answer.then((answer) => learn(answer, "over"), giveUp);
}

async function judge(runner: Runner, question: Question, columns: () => number): Promise<void> {
  const tell = (news: Ruling): void => act((state) => rule(state, news));
  const { problem, text, attachment } = question;
  try {
    if (attachment && !attachment.bytes) {
      // The state must not change while its watchers are being told of it.
      await Promise.reject({ message: "this input was too large to keep, so give it again" });
    }
    const bytes = bytesOf(attachment?.bytes ?? text);
    const [answer, notes] = await runner.run("judge", [problem, bytes], (bounds) =>
      tell({ bounds }),
    );
    tell({ answer, notes });
    if (engine.problems().some(({ name, isExplained }) => name === problem && isExplained)) {
      tell({ explanation: await runner.run("explain", [problem, bytes, columns()]) });
    }
    tell({ end: "done" });
  } catch (failure) {
    tell({ failure: failure as Failure, end: "done" });
  }
}

/** `columns` gives the width that an explanation has on the screen. */
export function setUpJobs(columns: () => number): void {
  keep((state): [Order] | undefined => {
    const order = orderIn(state);
    return order && !order.isSketch ? [order] : undefined;
  }, make);
  keep(({ reading }): [Reading] | undefined => reading && [reading], read);
  keep(wantedSearch, search);
  keep(
    (state): [Question] | undefined => (isBeingJudged(state) ? [state.questions.now] : undefined),
    (runner, question) => judge(runner, question, columns),
  );
}
