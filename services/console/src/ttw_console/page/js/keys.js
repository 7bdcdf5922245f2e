// Shortcuts, and the rule that a double click or a held key acts once.

import { playTurn } from "./actions.js";
import { byId } from "./dom.js";
import { goToDoor } from "./market/door.js";
import { listedKinds, pickMove } from "./market/draft.js";
import { canWatch } from "./market/pilot.js";
import { keepsLedger } from "./sheets/accounts.js";
import { openSheet } from "./sheets/open.js";
import { state, update } from "./state.js";
import { startTalking } from "./talk/panel.js";
import { takeOver } from "./watching.js";

const ANYWHERE = { "?": () => openSheet("howto"), s: () => openSheet("stories") };
const pickListed = (kind) => kind && state.screen === "market" && pickMove(kind);
const click = (id) => () => state.screen === "market" && byId(id)?.click();
const IN_THE_WOOD = {
  ...Object.fromEntries([..."123456789"].map((digit, at) => [digit, () => pickListed(listedKinds()[at])])),
  c: click("commit"),
  y: click("accept"),
  n: click("refuse"),
  d: goToDoor,
  p: () => playTurn(),
  b: () => state.board && update({ screen: "board" }),
  m: () => update({ screen: "market" }),
  h: () => openSheet("chronicle"),
  l: () => keepsLedger() && openSheet("accounts"),
  t: () => openSheet("timeline"),
  w: () => canWatch() && openSheet("watch"),
  "/": talk,
};

/** The key must not be typed into the line that it opens. */
function talk(event) {
  if (!state.view.talk) return;
  event.preventDefault();
  startTalking();
}

export function bindKeys() {
  addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
    const typing = event.target.matches("select, textarea, input:not([type=radio], [type=range])");
    if (typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey || !state.view) return;
    const key = event.key.toLowerCase();
    if (key === "w" && state.watching) takeOver();
    else if (!state.sheet) (ANYWHERE[key] ?? (state.view.patron ? IN_THE_WOOD[key] : null))?.(event);
  });
  // By the second click the button may already mean the next move, or be another button.
  addEventListener("click", (event) => {
    if (event.detail < 2 || event.target.closest("[data-repeats], label")) return;
    event.stopPropagation();
    event.preventDefault();
  }, { capture: true });
}
