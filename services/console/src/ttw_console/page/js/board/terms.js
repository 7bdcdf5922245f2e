// The board's facts, put into words.

import { state } from "../state.js";
import { count, named } from "../words.js";

const STAGES = { curating: "curating", paused: "your call", deciding: "your call", working: "working" };
export const STATES = { locked: "locked", open: "open", in_progress: "working", paused: "your call", completed: "done", deepened: "deepened" };

/** [icon, word] */
export function stateOf(node) {
  if (node.stage) return [STAGES[node.stage] === STATES.paused ? "paused" : "in_progress", STAGES[node.stage]];
  return node.dispute && node.status !== "locked" ? ["disputed", "disputed"] : [node.status, STATES[node.status]];
}

export const titleOf = (id) => state.board.nodes[id]?.title || id;
export const unitName = (unit) => (state.view.patron ? named(unit) : state.board.units[unit].title);
export const moodOf = (unit) => (state.board.nodes[state.board.units[unit].node]?.stage === "working" ? "thinking" : state.view.creatures[unit]?.mood);

export const payInWords = (kind, amount) =>
  ({ foresight: `foresight of ${count(amount, "legend")}`, discount: `${amount}% off fees`, cooling: `${amount} less heat` })[kind];
