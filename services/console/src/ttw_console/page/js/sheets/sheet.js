// Paints the open dialog. Each kind gives {title, body, foot}.

import { iconButton, scroller } from "../controls.js";
import { byId, h, paint } from "../dom.js";
import { watchingStrip } from "../market/pilot.js";
import { state } from "../state.js";
import { accounts } from "./accounts.js";
import { chronicle } from "./chronicle.js";
import { court } from "./court.js";
import { dossier } from "./dossier.js";
import { ending } from "./ending.js";
import { howto } from "./howto.js";
import { loading } from "./loading.js";
import { closeSheet } from "./open.js";
import { stories } from "./stories.js";
import { timeline } from "./timeline.js";
import { watch } from "./watch.js";
import { compare } from "../board/compare.js";

const KINDS = { accounts, chronicle, compare, court, dossier, ending, howto, loading, stories, timeline, watch };

export function paintSheet() {
  const dialog = byId("sheet");
  const { sheet } = state;
  if (!sheet) {
    dialog.close();
    return paint(dialog);
  }
  const { title, body, foot } = KINDS[sheet.kind](sheet);
  dialog.className = sheet.kind;
  paint(dialog, h("div.leaf", { "data-key": `${sheet.kind} ${sheet.event?.seq}` },
    h("header", h("h2", { id: "sheet-title" }, title), iconButton("close", "Close", closeSheet)),
    scroller("div.body", "Contents", body),
    h("p.bad.trouble", { role: "alert" }, state.notice),
    foot && h("footer", foot),
    watchingStrip()));
  const opening = !dialog.open;
  if (opening) dialog.showModal();
  if (opening || !dialog.contains(document.activeElement)) {
    (dialog.querySelector("[data-first]") ?? dialog.querySelector(".body")).focus();
  }
}

// A browser lets a page refuse only one `cancel` in a row, and then shuts the dialog by itself.
addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || !state.sheet) return;
  event.preventDefault();
  event.stopPropagation();
  if (!event.repeat) closeSheet();
}, { capture: true });
byId("sheet").addEventListener("close", ({ target }) => state.sheet && !target.open && closeSheet());
byId("sheet").addEventListener("cancel", (event) => {
  if (!event.cancelable) return;
  event.preventDefault();
  closeSheet();
});
byId("sheet").addEventListener("click", (event) => event.target === event.currentTarget && closeSheet());
