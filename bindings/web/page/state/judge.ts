// Actions in the Judge tab. Its input has a timeline of its own, so that no undone press takes it.

import type { Question, Ruling, State } from "./state.ts";
import { advanced, amended, steppedBack, steppedForward, type Timeline } from "./timeline.ts";

function withQuestions(state: State, questions: Timeline<Question>): State {
  return { ...state, questions, ruling: undefined, message: undefined };
}

/** The first change to an input that was asked about, or to a file, is a step for Undo. */
function edit(state: State, changes: Partial<Question>): State {
  const { questions } = state;
  const edited = { ...questions.now, ...changes, isAsked: false };
  const isStep = questions.now.isAsked || questions.now.attachment;
  const next = isStep ? advanced(questions, edited) : amended(questions, edited);
  return withQuestions(state, next);
}

export function typeInput(state: State, text: string): State {
  const typed = edit(state, { text, attachment: undefined });
  return { ...typed, questions: { ...typed.questions, future: [] } };
}

export function chooseProblem(state: State, problem: string): State {
  return edit(state, { problem });
}

export function ask(state: State): State {
  return withQuestions(state, amended(state.questions, { isAsked: true }));
}

/** Asks about another input. Undo returns to the old one. */
export function askAbout(state: State, input: string | Question["attachment"]): State {
  const parts = typeof input === "string" ? { text: input } : { text: "", attachment: input };
  const question = { problem: state.questions.now.problem, ...parts, isAsked: true };
  return withQuestions(state, advanced(state.questions, question));
}

export function rule(state: State, news: Ruling): State {
  return { ...state, ruling: { ...state.ruling, ...news } };
}

export function undoInput(state: State): State {
  return withQuestions(state, steppedBack(state.questions));
}

export function redoInput(state: State): State {
  return withQuestions(state, steppedForward(state.questions));
}
