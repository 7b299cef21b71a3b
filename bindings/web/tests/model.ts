// What the page should do, as plainly as it can be said: the plus move, and a full copy for each undo.

import { signed } from "./app.ts";
import type { Screen } from "./visitor.ts";

export interface Board {
  rows: number;
  cols: number;
  lights: string;
}

interface Table extends Board {
  wraps: boolean;
  presses: number[];
  mode: string;
  tool: string;
  difficulty: string;
  isUntouched: boolean;
  pack?: { boards: Board[]; chosen: number };
}

interface Step {
  table: Table;
  isPress: boolean;
}

export function flip(cells: string, index: number) {
  return cells.slice(0, index) + (1 - Number(cells[index])) + cells.slice(index + 1);
}

export function link({ rows, cols, lights }: Board, mode: string, wraps = false) {
  const digit = (bits: string) => Number.parseInt(bits.padEnd(4, "0"), 2).toString(16);
  const layer = lights.includes("1") ? `&lights=${lights.replace(/.{1,4}/g, digit)}` : "";
  return signed(`v=1&mode=${mode}&size=${rows}x${cols}&move=plus${wraps ? "&wrap=1" : ""}${layer}`);
}

export class Model {
  table: Table = {
    rows: 5,
    cols: 5,
    lights: "",
    wraps: false,
    presses: [],
    mode: "play",
    tool: "lights",
    difficulty: "medium",
    isUntouched: true,
  };
  past: Step[] = [];
  future: Step[] = [];
  isJudging = false;
  problem = "boj1704";
  input = "";

  copy() {
    return Object.assign(new Model(), structuredClone(this));
  }

  get tab() {
    return this.isJudging ? "judge" : this.table.mode;
  }

  get isSetAside() {
    return this.table.isUntouched && this.table.mode === "solve";
  }

  /** The lights on the screen. */
  get lights() {
    const { lights, presses } = this.table;
    return this.isSetAside ? lights.replaceAll("1", "0") : this.pressed(lights, presses);
  }

  pressed(lights: string, presses: number[]) {
    const { rows, cols, wraps } = this.table;
    const gap = (a: number, b: number, side: number) =>
      Math.min(Math.abs(a - b), wraps ? side - Math.abs(a - b) : side);
    const reaches = (press: number, cell: number) =>
      gap(Math.floor(press / cols), Math.floor(cell / cols), rows) +
        gap(press % cols, cell % cols, cols) <=
      1;
    const count = (cell: number) => presses.filter((press) => reaches(press, cell)).length;
    return [...lights].map((light, cell) => (Number(light) + count(cell)) % 2).join("");
  }

  screen(): Partial<Screen> {
    const { table, lights, problem, input } = this;
    const { rows, cols, mode, wraps, pack } = table;
    const chosen = pack?.boards[pack.chosen];
    const isChosen = chosen?.lights === table.lights && chosen.cols === cols && !this.isSetAside;
    return {
      address: link(mode === "play" ? table : { rows, cols, lights }, mode, wraps),
      tab: this.tab,
      tool: table.tool,
      difficulty: table.difficulty,
      size: `${rows}x${cols}`,
      wraps,
      lights,
      made: table.presses.length,
      canUndo: this.past.length > 0,
      canRedo: this.future.length > 0,
      pack: pack ? `${isChosen ? pack.chosen : ""}` : null,
      problem,
      input,
    };
  }

  step(changes: Partial<Table>, isPress = false) {
    this.past.push({ table: this.table, isPress });
    this.future = [];
    this.table = { ...this.table, ...changes };
  }

  /** Another board. What is not said of it is as on the screen. */
  open(changes: Partial<Table>) {
    this.step({ lights: this.lights, presses: [], isUntouched: false, ...changes });
  }

  chooseTab(tab: string) {
    this.isJudging = tab === "judge";
    if (this.isJudging || tab === this.table.mode) return;
    const isPlayed = this.table.presses.length > 0;
    const tool = this.lights.includes("1") ? "press" : "lights";
    this.table = { ...this.table, mode: tab, tool: isPlayed ? tool : this.table.tool };
  }

  tap(index: number) {
    const isPlay = this.table.mode === "play";
    if (isPlay && !this.lights.includes("1")) return;
    if (!isPlay && this.table.tool === "lights")
      return this.open({ lights: flip(this.lights, index) });
    if (this.isSetAside) this.open({});
    this.step({ presses: [...this.table.presses, index], tool: "press", isUntouched: false }, true);
  }

  travel(direction: "undo" | "redo") {
    const [from, to] = direction === "undo" ? [this.past, this.future] : [this.future, this.past];
    const [step, { mode }] = [from.pop(), this.table];
    if (!step) return;
    to.push({ table: this.table, isPress: step.isPress });
    this.table = step.isPress ? { ...this.table, presses: step.table.presses } : step.table;
    if (mode === "play") this.chooseTab("play");
  }
}
