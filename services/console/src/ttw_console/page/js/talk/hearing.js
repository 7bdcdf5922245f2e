// How a line was heard: its act, effect and risk, and the choice of another act.

import { choice, select } from "../controls.js";
import { h } from "../dom.js";
import { cap, shortModel } from "../words.js";
import { hear } from "./line.js";

export const ACTS = {
  flatter: "flattery",
  insult: "an insult",
  threaten: "a threat",
  apologise: "an apology",
  promise: "a promise",
  accuse: "an accusation",
  ask: "a question",
  boast: "a boast",
  offer: "an offer",
  chat: "small talk",
};

export function hearing(name, { stage, heard, picked, quote }) {
  const act = picked?.act ?? quote?.act;
  if (stage === "saying" || !(act || stage === "waking")) return null;
  const abouts = quote && act === quote.act ? quote.abouts : [];
  const acts = Object.keys(ACTS).map((one) => [one, cap(one)]);
  return h("div.slip", { id: "hearing", "aria-busy": stage === "hearing" },
    h("p", { id: "heard" }, act ? verdict(act, heard) : "The listener is waking. Wait, or say what you mean."),
    choice("Meant to", acts, act, (other) => hear(name, { act: other }), "acts"),
    abouts.length > 0 && h("div.field", h("span.label", "About"),
      select("About", abouts.map(({ value, label }) => [value, label]), picked?.about ?? quote.about, (about) => hear(name, { act, about }))),
    quote && [h("p", h("b.good", "Effect "), quote.effect), h("p", h("b.bad", "Risk "), quote.risk)]);
}

function verdict(act, heard) {
  const by = heard && shortModel(heard.by);
  if (heard?.act === act) return ["Heard as ", h("b.accent", ACTS[act]), h("span.muted", ` by ${by}`)];
  return ["Meant as ", h("b.accent", ACTS[act]), heard && h("span.muted", ` (${by} heard ${ACTS[heard.act]})`)];
}

/** The same in one breath, for a screen reader. */
export function spokenHearing({ stage, quote }) {
  if (stage === "waking") return "The listener is waking.";
  if (stage || !quote) return "";
  const about = quote.abouts.find(({ value }) => value === quote.about);
  return `Taken as ${ACTS[quote.act]}${about ? `: ${about.label}` : ""}. ${quote.effect} Risk: ${quote.risk} Enter confirms.`;
}
