// What all parts of the page share: the session, and the choices that say what a tap means.

import { filled } from "./cells.ts";
import { Choice } from "./dom.ts";
import type { Game } from "./model.ts";
import { Session } from "./session.ts";

const dark = filled({ rows: 5, cols: 5 }, false);

/** The classic game, with every light off. */
export const CLASSIC: Game = {
  rows: 5,
  cols: 5,
  move: "plus",
  wraps: false,
  lights: dark,
  holes: dark,
  target: dark,
};

export const session = new Session(CLASSIC);
export const mode = new Choice<"play" | "solve" | "judge">("mode");
export const tool = new Choice<"lights" | "press" | "holes" | "target">("tool");
export const difficulty = new Choice<string>("difficulty");

/** Changes the rules. A level would no longer be what it says, so a player gets a new one. */
export async function adopt(game: Game): Promise<void> {
  if (mode.value === "play") await session.generate(game, difficulty.value);
  else session.open(game);
}
