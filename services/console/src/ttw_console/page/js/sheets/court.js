// The Heron's investigation, a scene for each stage.

import { button, meter } from "../controls.js";
import { h } from "../dom.js";
import { portrait } from "../portraits.js";
import { state } from "../state.js";
import { count, named } from "../words.js";
import { closeSheet } from "./open.js";

export const STAGES = ["investigation", "testimony", "evidence", "verdict"];
const NAMES = ["Summons", "Testimony", "Evidence", "Verdict"];
const STATEMENTS = { testify: ["hostile", "Testifies", "bad"], silent: ["neutral", "Says nothing", "muted"], vouch: ["friendly", "Vouches for you", "good"] };

export function court({ event }) {
  const { mood, body, next } = SCENES[event.type](event);
  const stage = (name, at) => h("li", { "aria-current": STAGES[at] === event.type ? "step" : null }, name);
  return {
    title: `The Wood against the Patron, case ${event.case}`,
    body: [
      h("ol.stages", NAMES.map(stage)),
      h("div.bench.backdrop", portrait("heron", mood),
        h("blockquote.paper", { id: "ruling" }, h("b.label", "Magistrate Heron"), h("p.serif", `“${event.words.remark}”`))),
      h("div.floor", body),
    ],
    foot: [h("p.muted", next), button(".primary", { "data-first": true, onclick: closeSheet }, "Continue")],
  };
}

const witness = (name, mood, verdict, look, ...said) =>
  h("div.witness", portrait(name, mood), h("b", named(name)), h("b", { class: look }, verdict), said);

const cited = (deeds) =>
  [deeds.slice(0, 3).map(({ text }) => h("p.muted", text)), deeds.length > 3 && h("p.muted", `and ${deeds.length - 3} more`)];

function scales(weight) {
  const bar = state.view.investigation?.convicts_at;
  return h("div.scales", h("p", "Weight of the case: ", h("b.accent", weight), bar && `. She convicts at ${bar}.`),
    bar && meter("Weight of the case", weight, Math.max(weight, 2 * bar), [bar]));
}

const SCENES = {
  investigation: () => ({
    mood: "neutral",
    body: Object.entries(state.view.creatures).filter(([, one]) => one.exiled_until === null).map(([name, one]) =>
      witness(name, one.mood, one.knows ? `Knows ${count(one.knows, "deed")}` : "Saw nothing", one.knows ? "accent" : "muted",
        one.hushed_until !== null && h("p.good", "Hushed"))),
    next: "Witnesses speak next. A bribe buys silence, and a debtor is slow to talk.",
  }),
  testimony: ({ witnesses, words }) => ({
    mood: "neutral",
    body: witnesses.length ? witnesses.map(({ creature, statement, hearsay }, at) =>
      witness(creature, ...STATEMENTS[statement], cited(words.details[at].details), hearsay && h("p.muted", "Repeats what it heard")))
      : h("p.serif", words.line),
    next: "She reads your ledgers next. A bribed witness may still take it back.",
  }),
  evidence: ({ caught, weight }) => ({
    mood: "thinking",
    body: [caught.map((name) => witness(name, "wronged", "Caught lying", "bad")), scales(weight)],
    next: "The verdict comes next. Whatever you do until then is weighed too.",
  }),
  verdict: (event) => {
    const free = event.verdict === "acquittal";
    return {
      mood: free ? "wronged" : "hostile",
      body: [event.creature && witness(event.creature, "wronged", "Exiled", "bad"),
        h("div.scales", h("p.stamp", { class: free ? "good" : "bad" }, free ? "Acquitted" : "Guilty"), h("p.serif", event.words.line))],
      next: `The story ends at ${count(state.scenario.convictions, "conviction")}.`,
    };
  },
};
