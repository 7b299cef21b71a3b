// The Judge tab: a problem's input, its answer, and for the classic games the explanation.

import { engine, randomSeed } from "../engine.ts";
import {
  ask,
  askAbout,
  chooseProblem,
  redoInput,
  rule,
  typeInput,
  undoInput,
} from "../state/judge.ts";
import {
  isBeingJudged,
  type Message,
  type Offer,
  type Ruling,
  type State,
} from "../state/state.ts";
import { current, watch } from "../state/store.ts";
import { bindButton, bindField } from "./controls.ts";
import { byId, setShown, setText } from "./dom.ts";
import { download, LONGEST_SHOWN } from "./files.ts";
import { showMessage } from "./notice.ts";
import { describeBounds } from "./words.ts";

/** No common monospace font has wider characters for its size. */
const MONOSPACE_ASPECT = 0.62;
const TERMINAL_COLUMNS = 79;

const problems = engine.problems();
const box = byId("judge-text", HTMLTextAreaElement);
const invitation = box.placeholder;

let shown: Ruling | undefined;

/** How many characters fit in a line of the explanation, which is as wide as the answer. */
export function explanationColumns(): number {
  const { fontSize } = getComputedStyle(byId("explanation"));
  const characterWidth = Number.parseFloat(fontSize) * MONOSPACE_ASPECT;
  // While another tab is open, the answer has no width.
  return Math.floor(byId("answer").clientWidth / characterWidth) || TERMINAL_COLUMNS;
}

function offerOf(problem: string): Offer {
  return { label: `Read as ${problem}`, action: (state) => ask(chooseProblem(state, problem)) };
}

/** A judge takes only a proven answer, so a stopped search has just its bounds to show. */
function messageOf({ answer, bounds, notes, failure, end }: Ruling): Message {
  if (end !== "stopped" || answer !== undefined) {
    return { failure, notes, offers: failure?.problems?.map(offerOf) };
  }
  return { notes: ["stopped before the proof", ...(bounds ? [describeBounds(bounds)] : [])] };
}

function renderRuling(ruling: Ruling = {}): void {
  const { answer = "", explanation = "", end } = ruling;
  const rest = answer.length > LONGEST_SHOWN ? "\n… The rest is in the saved file." : "";
  showMessage("judge-notice", messageOf(ruling));
  setShown("answer-box", ruling.answer !== undefined);
  setText("answer", answer.slice(0, LONGEST_SHOWN) + rest);
  const stopped = "Stopped before it was ready.\nThe output is proven.";
  setText("explanation", end === "stopped" ? stopped : explanation);
  if (answer && shown?.answer === undefined)
    byId("answer-box").scrollIntoView({ block: "nearest" });
}

function render(state: State): void {
  const { ruling, questions } = state;
  const { attachment } = questions.now;
  box.placeholder = attachment
    ? `The input is ${attachment.name}.\nType or paste here to replace it.`
    : invitation;
  const [isBusy, isAnswered] = [isBeingJudged(state), ruling?.answer !== undefined];
  const isExplaining = isBusy && isAnswered;
  setShown("judge-progress", isBusy && !isAnswered);
  setText("judge-bounds", ruling?.bounds ? describeBounds(ruling.bounds) : "Working…");
  setShown("explanation-progress", isExplaining);
  const hasExplanation = isExplaining || !!ruling?.explanation || ruling?.end === "stopped";
  setShown("explanation-box", isAnswered && hasExplanation);
  if (ruling !== shown) renderRuling(ruling);
  shown = ruling;
}

export function setUpJudge(): void {
  const options = problems.map(({ name, summary }) => new Option(`${name} – ${summary}`, name));
  byId("problem").append(...options);
  bindField("problem", ({ questions }) => questions.now.problem, chooseProblem);
  bindField("judge-text", ({ questions }) => questions.now.text, typeInput);
  bindButton("judge-answer", ask);
  bindButton("judge-example", (state) =>
    askAbout(state, engine.randomInput(state.questions.now.problem, randomSeed())),
  );
  bindButton("judge-undo", undoInput, ({ questions }) => questions.past.length > 0);
  bindButton("judge-redo", redoInput, ({ questions }) => questions.future.length > 0);
  for (const id of ["judge-stop", "explanation-stop"]) {
    bindButton(id, (state) => rule(state, { end: "stopped" }));
  }
  byId("judge-save").addEventListener("click", () => {
    const { questions, ruling } = current();
    download(`${questions.now.problem}.out`, `${ruling?.answer}\n`, "text/plain");
  });
  watch(render);
}
