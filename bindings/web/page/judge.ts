// The Judge tab: a problem's input, its answer, and for the classic games the explanation.

import { byId, onClick, randomSeed, setText } from "./dom.ts";
import { engine } from "./engine.ts";
import { bytesOf, onFile, save, takePaste } from "./files.ts";
import { Notice } from "./notice.ts";
import { describeBounds, Runner } from "./runner.ts";

/** Laying out a longer answer would freeze the page. */
const LONGEST_SHOWN = 100_000;
/** No common monospace font has wider characters for its size. */
const MONOSPACE_ASPECT = 0.62;
const TERMINAL_COLUMNS = 79;

const problems = engine.problems();
const menu = byId("problem", HTMLSelectElement);
const text = byId("judge-text", HTMLTextAreaElement);
const notice = new Notice("judge-notice");
const runner = new Runner(showProgress);
const invitation = text.placeholder;

/** A file or a long paste, which stands in for the text until there is one. */
let unshown: Blob | string | undefined;
let answer = "";
/** Counts the questions, so that an old one cannot show its result. */
let question = 0;

function showProgress(): void {
  byId("judge-progress", HTMLElement).hidden = !runner.isBusy;
  const { bounds } = runner;
  setText(byId("judge-bounds", HTMLElement), bounds ? describeBounds(bounds) : "Working…");
}

function showResult(part: "answer" | "explanation", result: string | undefined): void {
  byId(`${part}-box`, HTMLElement).hidden = result === undefined;
  const isCut = result !== undefined && result.length > LONGEST_SHOWN;
  const rest = isCut ? "\n… The rest is in the saved file." : "";
  setText(byId(part, HTMLElement), (result ?? "").slice(0, LONGEST_SHOWN) + rest);
}

/** How many characters fit in a line of the explanation, which is as wide as the answer. */
function columns(): number {
  const { fontSize } = getComputedStyle(byId("explanation", HTMLElement));
  const characterWidth = Number.parseFloat(fontSize) * MONOSPACE_ASPECT;
  const fitting = Math.floor(byId("answer", HTMLElement).clientWidth / characterWidth);
  // While another tab is open, the answer has no width.
  return fitting || TERMINAL_COLUMNS;
}

function clear(): void {
  question += 1;
  runner.abandon();
  notice.clear();
  showProgress();
  showResult("answer", undefined);
  showResult("explanation", undefined);
}

async function watched<T>(job: Promise<T>): Promise<T> {
  showProgress();
  return job.finally(showProgress);
}

function dropUnshown(): void {
  unshown = undefined;
  text.placeholder = invitation;
}

function judgeUnshown(input: Blob | string, name: string): Promise<void> {
  unshown = input;
  text.value = "";
  text.placeholder = `The input is ${name}.\nType or paste here to replace it.`;
  return judgeInput();
}

function judgeText(): Promise<void> {
  dropUnshown();
  return judgeInput();
}

function judgeInput(): Promise<void> {
  clear();
  const [asked, problem] = [question, problems[menu.selectedIndex]];
  return notice.attempt(async () => {
    const bytes = await bytesOf(unshown ?? text.value);
    if (!problem || asked !== question) return;
    const judged = await watched(runner.run("judge", problem.name, bytes));
    if (asked !== question) return;
    if (!judged) return;
    answer = judged[0];
    notice.tell(judged[1]);
    showResult("answer", answer);
    byId("answer-box", HTMLElement).scrollIntoView({ block: "nearest" });
    if (!problem.isExplained) return;
    const explanation = await watched(runner.run("explain", problem.name, bytes, columns()));
    if (asked === question) showResult("explanation", explanation);
  });
}

/** A judge takes only a proven answer, so a stopped search has just its bounds to show. */
function stop(): void {
  const { bounds } = runner;
  runner.abandon();
  notice.tell(["stopped before the proof", ...(bounds ? [describeBounds(bounds)] : [])]);
}

export function setUpJudge(): void {
  menu.append(...problems.map(({ name, summary }) => new Option(`${name} – ${summary}`, name)));
  menu.value = "boj1704";
  menu.addEventListener("change", clear);
  text.addEventListener("input", () => {
    dropUnshown();
    clear();
  });
  onClick("judge-answer", judgeInput);
  onClick("judge-example", () => {
    text.value = engine.randomInput(menu.value, randomSeed());
    return judgeText();
  });
  onFile("judge", judgeFile);
  onClick("judge-stop", stop);
  onClick("judge-save", () => save(`${menu.value}.out`, `${answer}\n`, "text/plain"));
}

export function judgeFile(file: File): Promise<void> {
  return judgeUnshown(file, file.name);
}

export function pasteInput(event: ClipboardEvent): void {
  const pasted = takePaste(event, text);
  if (pasted !== undefined) void (text.value ? judgeText() : judgeUnshown(pasted, "a long paste"));
}
