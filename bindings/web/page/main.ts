// Joins the parts of the page, and opens the first board.

import { openAddress, setUpAddress } from "./address.ts";
import { adopt, CLASSIC, mode, session, tool } from "./app.ts";
import { onClick } from "./dom.ts";
import { judgeFile, pasteInput, setUpJudge } from "./judge.ts";
import { toast } from "./notice.ts";
import { pasteBoards, readBoards, setUpPaste } from "./paste.ts";
import { setUpSettings } from "./settings.ts";
import { setUpShare } from "./share.ts";
import { setUpTable } from "./table.ts";

session.onChange(() => {
  document.body.dataset.mode = mode.value;
});
for (const choice of [mode, tool]) choice.onChange(() => session.notify());
onClick("dismiss", () => toast.clear());

document.addEventListener("dragover", (event) => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
});
document.addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  void (mode.value === "judge" ? judgeFile(file) : readBoards(file));
});
document.addEventListener("paste", (event) =>
  mode.value === "judge" ? pasteInput(event) : pasteBoards(event),
);

setUpTable();
setUpSettings();
setUpPaste();
setUpShare();
setUpJudge();
setUpAddress();

if (!openAddress()) {
  // Some browsers restore the radio buttons of an earlier visit.
  mode.value = "play";
  adopt(CLASSIC).catch((error: unknown) => toast.fail(error));
}
