// Opening and closing the one dialog.

import { savedRun, saveRun } from "../shelf.js";
import { state, update } from "../state.js";

export const openSheet = (kind, facts = {}) => update({ sheet: { kind, ...facts } });
export const amendSheet = (facts) => update({ sheet: { ...state.sheet, ...facts } });

/** The open sheet comes back when this one is closed. */
export const openOver = (kind, facts = {}) => update({ scenes: [state.sheet, ...state.scenes], sheet: { kind, ...facts } });

/** The next scene that waits, if there is one, takes its place. A closed scene is not cued again. */
export function closeSheet() {
  const { run, sheet } = state;
  if (sheet?.event?.seq > savedRun(run.id)?.watched) saveRun(run, { watched: sheet.event.seq });
  const [next = null, ...scenes] = state.scenes;
  update({ sheet: next, scenes });
}
