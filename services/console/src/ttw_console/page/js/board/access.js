// A unit: what it may read, and the trail of what it has read.

import { workBoard } from "../actions.js";
import { button } from "../controls.js";
import { h } from "../dom.js";
import { state } from "../state.js";
import { count } from "../words.js";
import { SHARES, titleOf } from "./terms.js";

const WAYS = { ...SHARES, source: "its documents", pulled: "the full research", decision: "a decision", draft: "the earlier draft", feedback: "your feedback" };

export function access(name) {
  const { grantable, units } = state.board;
  const unit = units[name];
  // A key to work that is not done yet would only be noise.
  const relevant = (key) => state.board.nodes[key.split("/")[0]]?.depth > 0 || [...unit.context_access, ...unit.revoked].includes(key);
  const keys = grantable.filter(relevant);
  return [
    unit.profile && h("p.serif", unit.profile),
    h("h3.label", "Access"),
    keys.length ? keys.map((key) => permit(name, unit, key)) : h("p.muted", "There is nothing to read until a hex is done."),
    h("h3.label", "Trail"),
    unit.readings.length ? h("ol.stack.tight", unit.readings.map(reading)) : h("p.muted", "It has read nothing yet."),
  ];
}

function permit(name, unit, key) {
  const [origin, method] = key.split("/");
  const what = `${titleOf(origin)}: ${SHARES[method]}`;
  const [held, revoked] = [unit.context_access.includes(key), unit.revoked.includes(key)];
  const change = (verb, words) =>
    button(".small", { "data-action": true, "aria-label": `${words} ${what}`, onclick: () => workBoard({ do: verb, body: { unit: name, key } }) }, words);
  return h("div.permit",
    h("p", h("b", what),
      h("span", { class: held ? "good" : revoked ? "bad" : "muted" }, held ? "held" : revoked ? "revoked" : "given on entering a hex that uses it")),
    !held && change("grant", "Grant"), !revoked && change("revoke", "Revoke"));
}

function reading({ node, via, origin, passages, incriminating }) {
  const from = origin === node ? "" : ` from ${titleOf(origin)}`;
  return h("li", `On ${titleOf(node)}: ${count(passages, "passage")}${from} (${WAYS[via]})`,
    incriminating && h("b.bad", " Evidence against you."));
}
