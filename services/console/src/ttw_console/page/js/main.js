// Starts the console, and paints it whenever the state changes.

import { newStory, openRun } from "./actions.js";
import { get, pause } from "./api.js";
import { bindPad } from "./board/pad.js";
import { paintBoard } from "./board/screen.js";
import { iconButton } from "./controls.js";
import { direct } from "./director.js";
import { byId, h, paint } from "./dom.js";
import { bindKeys } from "./keys.js";
import { keepLooking } from "./live.js";
import { chart } from "./market/chart.js";
import { desk } from "./market/desk.js";
import { dialogue } from "./market/dialogue.js";
import { door } from "./market/door.js";
import { prepareDesk } from "./market/draft.js";
import { gazette } from "./market/gazette.js";
import { glade } from "./market/glade.js";
import { hint } from "./market/hint.js";
import { ledger } from "./market/ledger.js";
import { orders } from "./market/orders.js";
import { pilot } from "./market/pilot.js";
import { web } from "./market/web.js";
import { masthead } from "./masthead.js";
import { loadPortraits } from "./portraits.js";
import { runFromLink, runToResume, theme } from "./shelf.js";
import { paintSheet } from "./sheets/sheet.js";
import { state, update, watch } from "./state.js";

// The last two are drawn to fit the room that the others leave.
const MARKET = { pilot, desk, orders, glade, hint, dialogue, door, gazette, ledger, chart, web };
const RETRY_MS = 3000;

function notice() {
  if (!state.online) return h("p.dots", "The connection is lost, and your story is safe. Trying again");
  return state.notice && [h("p", state.notice), iconButton("close", "Dismiss", () => update({ notice: null }))];
}

const WINTER = 3;

/** The sky turns with the chapters, and snow falls only where the scenario has a winter. */
function season({ number, winter }) {
  const usual = (number - 1) % 5;
  return winter ? WINTER : usual === WINTER ? 4 : usual;
}

function paintAll() {
  const { view } = state;
  Object.assign(document.body.dataset, {
    screen: view ? state.screen : "opening",
    season: view?.chapter ? season(view.chapter) : 0,
  });
  paint(byId("notice"), notice());
  if (view) {
    direct();
    paint(byId("masthead"), masthead());
    if (state.screen === "board") paintBoard();
    else {
      prepareDesk();
      for (const [id, panel] of Object.entries(MARKET)) paint(byId(id), panel(byId(id)));
    }
  }
  paintSheet();
}

async function start() {
  const asked = new URLSearchParams(location.search).get("__theme");
  document.documentElement.dataset.theme = (theme() ?? asked) === "light" ? "light" : "dark";
  const known = [runFromLink(), runToResume()].filter(Boolean);
  await loadPortraits();
  watch(paintAll);
  bindKeys();
  bindPad();
  keepLooking();
  const resized = new ResizeObserver(() => update());
  for (const id of ["chart", "web", "hexes"]) resized.observe(byId(id));
  addEventListener("hashchange", () => {
    const linked = runFromLink();
    if (linked) openRun(linked);
  });

  for (const run of known) if (!state.run) await openRun(run);
  const missing = state.notice;
  while (!state.run && !(await newStory())) await pause(RETRY_MS);
  update({ notice: missing, links: (await get("links")).body });
}

start();
