// The board's facts, put into words.

import { state } from "../state.js";
import { count, named } from "../words.js";

const STAGES = { curating: "sifting", paused: "your call", deciding: "your call", working: "working" };
export const STATES = {
  locked: "locked", open: "open", in_progress: "working", paused: "your call", completed: "done", deepened: "deepened",
  disputed: "disputed", stale: "outdated",
};
export const PHASES = { research: "research", define: "a decision", synth: "sifting", design: "design", build: "building" };
/** What a unit gets of an earlier hex. */
export const SHARES = { full: "all of it", curated: "the curator's pick", self_curated: "its author's pick" };

const SLEEPY = { waking: "waking", asleep: "waking", down: "model down" };

/** "waking" or "model down", if that is what a unit would have to wait for. */
export const delayOf = (unit) => SLEEPY[state.council?.seats[unit]?.state];

/** [icon, word] */
export function stateOf(node) {
  if (node.stage === "working") return ["in_progress", delayOf(node.unit) ?? STAGES.working];
  if (node.stage) return [STAGES[node.stage] === STATES.paused ? "paused" : "in_progress", STAGES[node.stage]];
  if (node.failure && !node.done && node.status !== "locked") return ["failed", "failed"];
  if (node.dispute && node.status !== "locked") return ["disputed", STATES.disputed];
  return node.stale ? ["stale", STATES.stale] : [node.status, STATES[node.status]];
}

export const titleOf = (id) => state.board.nodes[id]?.title || id;
export const quoted = (id) => `“${titleOf(id).replace(/\.$/, "")}”`;
/** A sentence of the rules, with titles in place of the ids that are no words. */
export const titled = (text) =>
  text.replace(/[a-z0-9]+(?:[_-][a-z0-9]+)+/gi, (id) => (state.board?.nodes[id.toLowerCase()] ? quoted(id.toLowerCase()) : id));
export const unitName = (unit) => (state.view.patron ? named(unit) : state.board.units[unit].title);
export const moodOf = (unit) => (state.board.nodes[state.board.units[unit].node]?.stage === "working" ? "thinking" : state.view.creatures[unit]?.mood);

export const payInWords = (kind, amount) =>
  ({ foresight: `foresight of ${count(amount, "legend")}`, discount: `${amount}% off fees`, cooling: `${amount} less heat` })[kind];
