// The Heron's investigation, a scene for each stage.

import { button, meter } from "../controls.js";
import { h } from "../dom.js";
import { portrait } from "../portraits.js";
import { state } from "../state.js";
import { cap, count, list } from "../words.js";
import { closeSheet } from "./open.js";

export const STAGES = ["investigation", "testimony", "evidence", "verdict"];
const NAMES = ["Summons", "Testimony", "Evidence", "Verdict"];
const DEEDS = {
  whisper: "a whisper about", tip: "a paid tip on", short: "a well-timed short on", funding: "a hoard of",
  corner: "a corner in", bribe: "a bribe", tampering: "tampering with a witness", papers: "the Patron's papers",
};
const STATEMENTS = { testify: ["hostile", "Testifies", "bad"], silent: ["neutral", "Says nothing", "muted"], vouch: ["friendly", "Vouches for you", "good"] };

export function court({ event }) {
  const { mood, line, body, next } = SCENES[event.type](event);
  const stage = (name, at) => h("li", { "aria-current": STAGES[at] === event.type ? "step" : null }, name);
  return {
    title: `The Wood against the Patron, case ${event.case}`,
    body: [
      h("ol.stages", NAMES.map(stage)),
      h("div.bench.backdrop", portrait("heron", mood),
        h("blockquote.paper", { id: "ruling" }, h("b.label", "Magistrate Heron"), h("p.serif", `“${line}”`))),
      h("div.floor", body),
    ],
    foot: [h("p.muted", next), button(".primary", { "data-first": true, onclick: closeSheet }, "Continue")],
  };
}

const witness = (name, mood, verdict, look, ...said) =>
  h("div.witness", portrait(name, mood), h("b", cap(name)), h("b", { class: look }, verdict), said);

function cited({ deed, turn, about, text }) {
  if (text) return h("p.serif", `“${text}”`);
  return h("p.muted", `${cap(DEEDS[deed] ?? deed)}${about && deed !== "papers" ? ` ${about}` : ""}, turn ${turn}`);
}

function scales(weight) {
  const bar = state.view.investigation?.convicts_at;
  return h("div.scales", h("p", "Weight of the case: ", h("b.accent", weight), bar && `. She convicts at ${bar}.`),
    bar && meter("Weight of the case", weight, Math.max(weight, 2 * bar), [bar]));
}

function sentence({ verdict, fine, frozen, thaws, creature }) {
  return {
    acquittal: "You walk free, and the heat falls.",
    fine: `You are fined ${fine} pebbles.`,
    frozen: `You are fined ${fine} pebbles, and ${frozen} more are frozen until turn ${thaws}.`,
    exile: `You are fined ${fine} pebbles, and ${cap(creature ?? "")} is exiled for a chapter.`,
  }[verdict];
}

const SCENES = {
  investigation: ({ cause }) => ({
    mood: "neutral",
    line: cause === "reckoning" ? "Before the books close, Patron, I should like to read them." : "Nobody is that lucky, Patron. The court will sit.",
    body: Object.entries(state.view.creatures).filter(([, one]) => one.exiled_until === null).map(([name, one]) =>
      witness(name, one.mood, one.knows ? `Knows ${count(one.knows, "deed")}` : "Saw nothing", one.knows ? "accent" : "muted",
        one.hushed_until !== null && h("p.good", "Hushed"))),
    next: "Witnesses speak next. A bribe buys silence, and a debtor is slow to talk.",
  }),
  testimony: ({ witnesses }) => ({
    mood: "neutral",
    line: witnesses.some((one) => one.statement === "testify") ? "Slowly, please. I am writing all of this down." : "Such a talkative wood, and such a quiet courtroom.",
    body: witnesses.length ? witnesses.map(({ creature, statement, cites, hearsay }) =>
      witness(creature, ...STATEMENTS[statement],
        [...cites].sort((a, b) => Boolean(b.text) - Boolean(a.text)).slice(0, 3).map(cited),
        cites.length > 3 && h("p.muted", `and ${cites.length - 3} more`), hearsay && h("p.muted", "Repeats what it heard")))
      : h("p.serif", "Nobody comes to the witness stump."),
    next: "She reads your ledgers next. A bribed witness may still take it back.",
  }),
  evidence: ({ deeds, caught, weight }) => ({
    mood: "thinking",
    line: caught.length ? `The ledgers disagree with ${list(caught.map(cap))}.` : `${cap(count(deeds, "deed"))} in a tidy hand. And such timing.`,
    body: [caught.map((name) => witness(name, "wronged", "Caught lying", "bad")), scales(weight)],
    next: "The verdict comes next. Whatever you do until then is weighed too.",
  }),
  verdict: (event) => {
    const free = event.verdict === "acquittal";
    return {
      mood: free ? "wronged" : "hostile",
      line: free ? "Not proven is not the same as innocent." : "I can stand very still for a very long time, Patron. And then I eat.",
      body: [event.creature && witness(event.creature, "wronged", "Exiled", "bad"),
        h("div.scales", h("p.stamp", { class: free ? "good" : "bad" }, free ? "Acquitted" : "Guilty"), h("p.serif", sentence(event)))],
      next: `The case weighed ${event.weight}. A third conviction ends the story.`,
    };
  },
};
