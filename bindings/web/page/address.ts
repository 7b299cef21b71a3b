// The address bar always holds a link to the board, so a reload or a bookmark keeps it.
//
// A level's link is its start. The presses made since are the tab's own, and stay in its history.

import { mode, session, tool } from "./app.ts";
import { engine } from "./engine.ts";
import type { Game } from "./model.ts";
import { toast } from "./notice.ts";

interface Visit {
  presses: number[];
  mode: typeof mode.value;
  tool: typeof tool.value;
}

let showsAnswer = false;
let written: { game: Game; visit: string } | undefined;

/** Opens the board after the `#` of a link. A damaged one throws, and changes nothing. */
export function openLink(fragment: string, visit?: Visit): void {
  const shared = engine.readLink(fragment);
  showsAnswer = shared.showsAnswer;
  mode.value = visit?.mode ?? (showsAnswer ? "solve" : "play");
  tool.value = visit?.tool ?? "press";
  session.open(shared.game, visit?.presses);
}

/** Opens the address bar's board, and says whether it had a sound one. */
export function openAddress(): boolean {
  written = undefined;
  if (!location.hash) return false;
  try {
    openLink(location.hash.slice(1), history.state ?? undefined);
    toast.clear();
    return true;
  } catch (error) {
    toast.fail(error);
    return false;
  }
}

function write(): void {
  if (session.activity === "making") return;
  if (mode.value !== "judge") showsAnswer = mode.value === "solve";
  const { game } = showsAnswer ? session.now : session.start;
  const presses = showsAnswer ? [] : session.presses;
  const visit: Visit = { presses, mode: mode.value, tool: tool.value };
  // Browsers ration changes of the address, and a search reports five times a second.
  if (written?.game === game && written.visit === JSON.stringify(visit)) return;
  written = { game, visit: JSON.stringify(visit) };
  history.replaceState(visit, "", `#${engine.writeLink({ game, showsAnswer })}`);
}

export function setUpAddress(): void {
  addEventListener("hashchange", () => openAddress() || write());
  session.onChange(write);
}
