// Joins the parts of the page. A control gives an action, an action gives the next state, and the
// screen, the workers and the address follow that state.

import { setUpAddress } from "./state/address.ts";
import { chooseTab } from "./state/play.ts";
import { type Tab, tabOf } from "./state/state.ts";
import { watch } from "./state/store.ts";
import { bindRadios } from "./view/controls.ts";
import { explanationColumns, setUpJudge } from "./view/judge.ts";
import { setUpKeys } from "./view/keys.ts";
import { setUpToast } from "./view/notice.ts";
import { setUpPaste } from "./view/paste.ts";
import { setUpSettings } from "./view/settings.ts";
import { setUpShare } from "./view/share.ts";
import { setUpStatus } from "./view/status.ts";
import { setUpTable } from "./view/table.ts";
import { setUpJobs } from "./work/jobs.ts";

bindRadios<Tab>("tab", tabOf, chooseTab);
watch((state) => {
  document.body.dataset.tab = tabOf(state);
});

setUpTable();
setUpStatus();
setUpSettings();
setUpPaste();
setUpShare();
setUpJudge();
setUpToast();
setUpKeys();
setUpJobs(explanationColumns);
setUpAddress();
