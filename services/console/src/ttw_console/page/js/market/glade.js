// The creatures at their stalls: mood, last words, and the model that each runs on.

import { button, swatch } from "../controls.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { portrait } from "../portraits.js";
import { agendaOf, shortTally, suspicions } from "../reading.js";
import { openSheet } from "../sheets/open.js";
import { lastEvent, state } from "../state.js";
import { AUTHORED_LINE, MOODS, WITH_INSTINCT, cap, count, named, shortModel, signed, unknownSize } from "../words.js";
import { turnState } from "./orders.js";

const LONG_LINE = 80;
const TONES = { friendly: "good", neutral: "muted", wronged: "accent", hostile: "bad" };

export const glade = () => Object.entries(state.view.creatures).map(([name, one]) => card(name, one));

function card(name, one) {
  const seat = state.council?.seats[name];
  const decision = lastEvent("decision", (event) => event.creature === name);
  const away = one.exiled_until !== null;
  const sleeping = ["waking", "asleep"].includes(seat?.state);
  const thinking = !away && !sleeping && turnState() === "thinking";
  const said = decision?.say ? `“${decision.say}”` : decision ? decision.words.line : `${cap(one.temper)}.`;
  const status = (away && `In exile until turn ${one.exiled_until}`) || (sleeping && cap(seat.state)) || (thinking && "Thinking");
  return button(".creature", { id: `creature-${name}`, class: away && "away", onclick: () => openSheet("dossier", { name }) },
    h("span.stall", portrait(name, away ? "wronged" : sleeping ? "asleep" : thinking ? "thinking" : one.mood),
      marks(name, one), h("span.chip.makes", swatch(one.makes), one.makes)),
    h("span.plate",
      h("span.row", h("b.name", named(name)), one.dossier && shortTally(one.dossier.record)),
      h("span.row", h("span.mood", { class: TONES[one.mood] }, MOODS[one.mood]),
        h("span", { class: TONES[one.mood] }, signed(one.relationships.patron.sentiment))),
      status ? h("span.say.accent", { class: !away && "dots" }, status) : h("span.say.clamp", { title: said, class: said.length > LONG_LINE && "long" }, said),
      one.dossier && reading(one.dossier), mind(seat, decision)));
}

function marks(name, { knows, hushed_until: hushed, dossier }) {
  return [
    h("span.marks",
      knows > 0 && h("span.chip", { title: `Could tell the Heron of ${count(knows, "deed")}` }, `knows ${knows}`),
      hushed !== null && h("span.chip", "hushed"),
      dossier?.staked > 0 && h("span.chip", { title: `Has ${count(dossier.staked, "pebble")} staked on a legend` }, `bets ${dossier.staked}`)),
    state.view.approaches.some(({ from }) => from === name) && h("span.badge.calling", { title: "At your door" }, icon("door")),
  ];
}

/** Its agenda if that is out, or else the guess, or else how many clues there are to go on. */
function reading(dossier) {
  const read = agendaOf(dossier.agenda ?? dossier.guess);
  const clues = suspicions(dossier).reduce((sum, [, number]) => sum + number, 0);
  const words = read ? `${read.title}${dossier.agenda ? "" : "?"}` : clues ? count(clues, "clue") : "";
  return h("span.reading", { class: dossier.agenda ? "seer" : "accent", title: words }, words);
}

function mind(seat, decision) {
  const model = shortModel(seat?.model ?? "");
  const stoodIn = decision?.outcome === "fallback";
  return h("span.mind",
    h("span.model.muted", { title: seat?.model }, seat?.engine === "instinct" ? "on instinct" : model),
    unknownSize(seat) && h("span.size.muted", "unknown size"),
    stoodIn ? h("span.chip.stood-in", { title: decision.reason }, "instinct stood in")
      : seat?.state === "down" ? h("span.chip.stood-in", "model is down")
      : decision?.with_instinct && h("span.helped.muted", { title: WITH_INSTINCT }, "with instinct"),
    decision?.stood_in && decision.say && h("span.authored.muted", { title: AUTHORED_LINE }, "authored line"));
}
