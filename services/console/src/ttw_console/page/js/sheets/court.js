// The Heron's investigation, a scene for each night on which it sits.

import { button } from "../controls.js";
import { h } from "../dom.js";
import { portrait } from "../portraits.js";
import { lastEvent, state } from "../state.js";
import { STAGES, isLastNight, sceneName, scenes, sitting } from "../trials.js";
import { count, named } from "../words.js";
import { amendSheet, closeSheet } from "./open.js";
import { scales } from "./scales.js";

const LONG_REMARK = 140;
const STATEMENTS = { testify: ["hostile", "Testifies", "bad"], silent: ["neutral", "Says nothing", "muted"], vouch: ["friendly", "Vouches for you", "good"] };

export function court({ event, showing = event }) {
  const heard = scenes().filter((scene) => scene.case === event.case);
  // What is to come, and how things stand, belong only to the latest scene of an open case.
  const open = showing === heard.at(-1) && state.view.investigation?.case === event.case ? state.view.investigation : null;
  const { mood, body, next } = SCENES[showing.type](showing, open);
  const stage = (scene) =>
    h("li", { "aria-current": scene === showing ? "step" : null }, button(".plain", { onclick: () => amendSheet({ showing: scene }) }, sceneName(scene)));
  const ahead = heard.at(-1).type === "verdict" || state.view.finished ? [] : Object.values(STAGES).slice(heard.length);
  return {
    title: `The Wood against the Patron, case ${event.case}`,
    body: [
      h("ol.stages", heard.map(stage), ahead.map((name) => h("li", name))),
      h("div.bench.backdrop", portrait("heron", mood),
        h("blockquote.paper", { id: "ruling" }, h("b.label", "Magistrate Heron"), remark(showing.words.remark))),
      body,
    ],
    foot: [h("p.muted", (open || showing.type === "verdict") && next), button(".primary", { "data-first": true, onclick: closeSheet }, "Continue")],
  };
}

/** A remark may hold a quotation of its own. */
const remark = (words) => h("p.serif", { class: words.length > LONG_REMARK && "long" }, `“${words.replaceAll("“", "‘").replaceAll("”", "’")}”`);

/** The Patron's own words, as the evidence has them. */
const quotations = ({ quotes, words }) =>
  quotes?.length > 0 && h("ul.quotations", { "aria-label": "Your own words" },
    quotes.map(({ creature }, at) => h("li", portrait(creature), h("p.serif", words.details[at].text))));

const floor = (...parts) => h("div.floor", parts);

const witness = (name, mood, verdict, look, ...said) =>
  h("div.witness", portrait(name, mood), h("b", named(name)), h("b", { class: look }, verdict), said);

const cited = (deeds) =>
  [deeds.slice(0, 3).map(({ text }) => h("p.muted", text)), deeds.length > 3 && h("p.muted", `and ${deeds.length - 3} more`)];

const summoned = () =>
  Object.entries(state.view.creatures).filter(([, one]) => one.exiled_until === null).map(([name, one]) =>
    witness(name, one.mood, one.knows ? `Knows ${count(one.knows, "deed")}` : "Saw nothing", one.knows ? "accent" : "muted",
      one.hushed_until !== null && h("p.good", "Hushed")));

const SCENES = {
  investigation: ({ words }, open) => ({
    mood: "neutral",
    body: open ? [floor(summoned()), scales(open, "The case so far")] : floor(h("p.serif", words.line)),
    next: "Witnesses speak next. A bribe buys silence, and a debtor is slow to talk.",
  }),
  testimony: ({ witnesses, words }, open) => ({
    mood: "neutral",
    body: [
      floor(witnesses.length ? witnesses.map(({ creature, statement, hearsay }, at) =>
        witness(creature, ...STATEMENTS[statement], cited(words.details[at].details), hearsay && h("p.muted", "Repeats what it heard")))
        : h("p.serif", words.line)),
      open && scales(open, "The case so far"),
    ],
    next: "She reads your ledgers next. A bribed witness may still take it back.",
  }),
  evidence: (event, open) => ({
    mood: "thinking",
    body: [
      floor(event.caught.map((name) => witness(name, "wronged", "Caught lying", "bad")), h("p.serif", event.words.line)),
      quotations(event),
      open && scales(open, "The case so far"),
    ],
    next: "The verdict comes next. Whatever you do until then is weighed too.",
  }),
  verdict,
};

function verdict(event) {
  const free = event.verdict === "acquittal";
  const judgment = lastEvent("judgment", (one) => one.case === event.case);
  return {
    mood: free ? "wronged" : "hostile",
    body: h("div.judgment",
      h("div.sentence",
        h("p.stamp", { class: free ? "good" : "bad" }, free ? "Acquitted" : "Guilty"),
        h("p.serif", event.words.line),
        judgment?.took.length > 0 && h("div.took", h("h3", "The verdict took"), h("ul", judgment.took.map((loss) => h("li", loss)))),
        event.creature && !judgment && witness(event.creature, "wronged", "Exiled", "bad"),
        isLastNight(event) && thatNight(event)),
      judgment && scales(judgment, "How she weighed it")),
    next: state.view.finished ? "" : `The story ends at ${count(state.scenario.convictions, "conviction")}.`,
  };
}

/** With no turn between its stages, a trial is told as one account. */
function thatNight(event) {
  const stages = sitting(event).slice(0, -1);
  const told = stages.flatMap(({ words, quotes }) => [words.line, ...(quotes ? [] : words.details.map(({ text }) => text))]);
  return h("div.night", h("h3", "Tried at once, as the books closed"), h("p.muted", told.filter(Boolean).join(" ")), stages.map(quotations));
}
