// Random taps, pastes, tab changes, reloads and Back. After each, the screen must be the model's.
//
// $SEEDS, such as `3,4,5`, takes other walks. The page's own levels are seeded too.

import { expect } from "@playwright/test";
import { type Board, link, Model } from "./model.ts";
import { BROWSERS, test, type Visitor } from "./visitor.ts";

const STEPS = 150;
const SEEDS = { Chromium: [1, 2], Firefox: [3] };

/** Park and Miller's generator, as a stand-in for `Math.random`. */
function seedRandom(seed: number, target: { random(): number } = Math) {
  let state = seed * 7919;
  target.random = () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

class Walk {
  /** A model for each entry of the browser's history. */
  entries = [new Model()];
  at = 0;
  dice = { random: () => 0 };

  constructor(readonly visitor: Visitor) {}

  get model() {
    return this.entries[this.at];
  }

  below(count: number) {
    return Math.floor(this.dice.random() * count);
  }

  pick<T>(choices: readonly T[]) {
    return choices[this.below(choices.length)];
  }

  board(): Board {
    const [rows, cols] = [3 + this.below(2), 3 + this.below(2)];
    const cells = Array.from({ length: rows * cols - 1 }, () => this.below(2));
    return { rows, cols, lights: `1${cells.join("")}` };
  }

  /** In Solve new rules change the board. In Play they bring a level, which only the page can know. */
  async changed(changes: Partial<Model["table"]>) {
    if (this.model.tab === "solve") return this.model.open(changes);
    const { lights } = await this.visitor.expect();
    expect(lights).toContain("1");
    this.model.open({ ...changes, lights, tool: "lights", isUntouched: true });
  }
}

function drawn({ cols, lights }: Board) {
  return lights.replace(new RegExp(`.{${cols}}`, "g"), "$&\n");
}

type Move = (walk: Walk) => Promise<void>;

/** A move stands here as often as it should be likely. */
const MOVES: { name: string; tabs: string; make: Move }[] = [];

function move(name: string, tabs: string, weight: number, make: Move) {
  MOVES.push(...Array(weight).fill({ name, tabs, make }));
}

move("tap", "play solve", 10, async (walk) => {
  const index = walk.below(walk.model.lights.length);
  await walk.visitor.tap(index);
  walk.model.tap(index);
});

move("tab", "play solve judge", 6, async (walk) => {
  const tab = walk.pick(["play", "play", "solve", "solve", "judge"]);
  await walk.visitor.choose("tab", tab);
  walk.model.chooseTab(tab);
});

move("tool", "solve", 2, async (walk) => {
  const tool = walk.pick(["lights", "press"]);
  await walk.visitor.choose("tool", tool);
  walk.model.table = { ...walk.model.table, tool };
});

move("undo", "play solve", 5, async ({ visitor, model }) => {
  await visitor.page.click("#undo");
  model.travel("undo");
});

move("Ctrl-Z", "play solve", 3, async ({ visitor, model }) => {
  await visitor.control("z");
  model.travel("undo");
});

move("redo", "play solve", 3, async ({ visitor, model }) => {
  await visitor.page.click("#redo");
  model.travel("redo");
});

move("restart", "play", 1, async ({ visitor, model }) => {
  await visitor.page.click("#restart");
  if (model.table.presses.length > 0) model.step({ presses: [] });
});

move("new level", "play", 1, async (walk) => {
  await walk.visitor.page.click("#new-level");
  await walk.changed({});
});

move("difficulty", "play", 1, async (walk) => {
  const difficulty = walk.model.table.difficulty === "easy" ? "medium" : "easy";
  await walk.visitor.choose("difficulty", difficulty);
  await walk.changed({ difficulty });
});

move("wrap", "play solve", 1, async (walk) => {
  await walk.visitor.page.click("#wrap");
  await walk.changed({ wraps: !walk.model.table.wraps });
});

move("rows", "play solve", 1, async (walk) => {
  const { table, lights } = walk.model;
  const rows = table.rows === 3 ? 4 : 3;
  await walk.visitor.type("#rows", `${rows}`);
  await walk.visitor.page.keyboard.press(walk.pick(["Enter", "Tab"]));
  const length = rows * table.cols;
  await walk.changed({ rows, lights: lights.padEnd(length, "0").slice(0, length) });
});

move("all on", "solve", 1, async ({ visitor, model }) => {
  await visitor.page.click("#all-on");
  model.open({ lights: model.lights.replaceAll("0", "1"), tool: "press" });
});

move("paste boards", "play solve", 2, async (walk) => {
  const boards = Array.from({ length: walk.pick([1, 3]) }, () => walk.board());
  const pack = boards.length > 1 ? { boards, chosen: 0 } : undefined;
  await walk.visitor.paste(boards.map((it, at) => `Level ${at}\n${drawn(it)}`).join("\n"));
  walk.model.open({ ...boards[0], mode: "solve", tool: "press", pack });
  await walk.visitor.expect({ hasError: false });
});

move("paste nonsense", "play solve", 1, async ({ visitor }) => {
  await visitor.paste("110\n1?1\n011");
  await visitor.expect({ hasError: true });
});

move("choose from the pack", "play solve", 2, async (walk) => {
  const [boards, chosen] = [walk.model.table.pack?.boards, walk.below(3)];
  if (!boards) return;
  await walk.visitor.page.select("#pack", `${chosen}`);
  walk.model.open({ ...boards[chosen], tool: "press", pack: { boards, chosen } });
});

move("type an input", "judge", 3, async (walk) => {
  walk.model.input = `1 1\n${walk.below(100)}`;
  await walk.visitor.type("#judge-text", walk.model.input);
});

move("problem", "judge", 2, async (walk) => {
  walk.model.problem = walk.pick(["boj1704", "boj1285", "boj1034"]);
  await walk.visitor.page.select("#problem", walk.model.problem);
});

move("example, undone", "judge", 1, async ({ visitor }) => {
  await visitor.page.click("#judge-example");
  await visitor.page.click("#judge-undo");
});

move("reload", "play solve judge", 2, async ({ visitor }) => {
  await visitor.reload();
});

move("leave and return", "play solve judge", 1, async (walk) => {
  await walk.visitor.leaveAndReturn();
  walk.entries.length = walk.at + 1;
});

move("follow a link", "play solve judge", 1, async (walk) => {
  const [board, mode, next] = [walk.board(), walk.pick(["play", "solve"]), walk.model.copy()];
  if (link(board, mode) === next.screen().address) return;
  await walk.visitor.go(link(board, mode));
  next.open({ ...board, mode, wraps: false, tool: "press", pack: undefined });
  next.isJudging = false;
  walk.at += 1;
  walk.entries.splice(walk.at, Number.POSITIVE_INFINITY, next);
});

move("back or forward", "play solve judge", 2, async (walk) => {
  const by = walk.pick([-1, -1, 1]);
  if (!walk.entries[walk.at + by]) return;
  await walk.visitor.go(by);
  walk.at += by;
});

/** Play shows no dots. Those of Solve clear the board, unless it is said to have no solution. */
async function expectModel({ visitor, model }: Walk, trail: string) {
  const { dots, headline } = await visitor.expect(model.screen(), trail);
  const presses = [...dots].flatMap((dot, index) => (dot === "1" ? [index] : []));
  if (model.table.mode === "play" || headline === "No solution") expect(presses, trail).toEqual([]);
  else expect(model.pressed(model.lights, presses), trail).not.toContain("1");
}

for (const engine of BROWSERS) {
  test.describe(engine, () => {
    test.use({ engine });

    for (const seed of process.env.SEEDS?.split(",").map(Number) ?? SEEDS[engine]) {
      test(`the screen keeps to the model on walk ${seed}`, async ({ visitor }) => {
        test.slow();
        const [walk, trail] = [new Walk(visitor), [] as string[]];
        seedRandom(seed, walk.dice);
        await visitor.page.evaluateOnNewDocument(seedRandom, seed);
        walk.model.table.lights = (await visitor.open()).lights;
        while (trail.length < STEPS) {
          const { name, make } = walk.pick(
            MOVES.filter(({ tabs }) => tabs.includes(walk.model.tab)),
          );
          trail.push(name);
          await make(walk);
          await expectModel(walk, `step ${trail.length}, after ${trail.slice(-12).join(", ")}`);
        }
      });
    }
  });
}
