// Opening and closing the one dialog.

import { state, update } from "../state.js";

export const openSheet = (kind, facts = {}) => update({ sheet: { kind, ...facts } });
export const amendSheet = (facts) => update({ sheet: { ...state.sheet, ...facts } });

/** The next scene that waits, if there is one, takes its place. */
export function closeSheet() {
  const [next = null, ...scenes] = state.scenes;
  update({ sheet: next, scenes });
}
