// A plan that was made in the Patron's seat, in words, with who made it.

import { h } from "./dom.js";
import { state } from "./state.js";
import { shortModel } from "./words.js";

const INSTINCT = "instinct";

export const modelOf = (engine) => state.council?.engines[engine] ?? engine;
export const playerName = (model) => (model === INSTINCT ? "Instinct" : shortModel(model));
export const playerKind = (engine) => (modelOf(engine) === INSTINCT ? "Fixed rules, and no model" : `A model, on the engine ${engine}`);

export function maker({ model, outcome }) {
  if (outcome === "instinct") return "Planned on instinct, by rule";
  if (outcome === "fallback") return `No plan from ${playerName(model)}`;
  return `Planned by ${playerName(model)}${outcome === "repaired" ? "; its reply was repaired" : ""}`;
}

/** Its reason, or why there is none. */
export function why({ outcome, fault, reason }) {
  if (outcome === "fallback") return h("p.fallback.bad", h("b", "Fallback: "), `${fault || "no usable reply"}. The Patron does nothing.`);
  return reason ? h("p.reason.serif", `“${reason}”`) : h("p.muted", "It gave no reason.");
}

export function deeds({ outcome, did, refused }) {
  const step = (label, look) => (words) => h("li", h("b", { class: look }, label), h("span", words));
  if (did.length + refused.length === 0) return outcome !== "fallback" && h("p.muted", "It made no move.");
  return h("ul.deeds", did.map(step("Did", "good")), refused.map(step("Refused", "bad")));
}
