// Actions in the Judge tab. Its input has a timeline of its own, so that no undone press takes it.

import type { Question, Ruling, State } from "./state.ts";
import { advanced, amended, steppedBack, steppedForward, type Timeline } from "./timeline.ts";

function withQuestions(state: State, questions: Timeline<Question>): State {
  return { ...state, questions, ruling: undefined, message: undefined };
}

/** Typing over an input that was asked about, or over a file, is one step. */
export function typeInput(state: State, text: string): State {
  const { questions } = state;
  const typed = { ...questions.now, text, attachment: undefined, isAsked: false };
  const isStep = questions.now.isAsked || questions.now.attachment;
  const next = isStep ? advanced(questions, typed) : amended(questions, typed);
  return withQuestions(state, { ...next, future: [] });
}

export function chooseProblem(state: State, problem: string): State {
  return withQuestions(state, amended(state.questions, { problem, isAsked: false }));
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
