// Copying the link, and saving the picture.

import { mode, session } from "./app.ts";
import { onClick } from "./dom.ts";
import { save } from "./files.ts";
import { toast } from "./notice.ts";
import { Runner } from "./runner.ts";

const TYPES = { png: "image/png", svg: "image/svg+xml" };

async function copyLink(): Promise<void> {
  try {
    await navigator.clipboard.writeText(location.href);
  } catch {
    throw { message: "the browser refused to copy; the link is in the address bar" };
  }
  const isLocal = location.protocol === "file:";
  toast.flash(`link copied${isLocal ? ". Others can paste it into their copy of this page" : ""}`);
}

/** A level's picture does not give its answer away. */
async function savePicture(format: "png" | "svg", painter: Runner): Promise<void> {
  const { game, answer } = session.now;
  const caption = answer?.kind === "impossible" ? "no solution" : (answer?.summary ?? "");
  const marks = mode.value === "play" && answer?.kind === "solution" ? undefined : answer;
  const file = await painter.run("picture", game, marks, caption, format);
  if (file) save(`flipsolve-${game.rows}x${game.cols}.${format}`, file.slice(), TYPES[format]);
}

export function setUpShare(): void {
  onClick("copy-link", () => toast.attempt(copyLink));
  for (const format of ["png", "svg"] as const) {
    const painter = new Runner();
    onClick(`save-${format}`, () => toast.attempt(() => savePicture(format, painter)));
  }
}
