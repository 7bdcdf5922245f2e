// The creatures at their stalls: mood, last words, and the model that each runs on.

import { button, swatch } from "../controls.js";
import { h } from "../dom.js";
import { portrait } from "../portraits.js";
import { openSheet } from "../sheets/open.js";
import { lastEvent, state } from "../state.js";
import { MOODS, cap, count, named, shortModel, signed, unknownSize } from "../words.js";
import { turnState } from "./orders.js";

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
      h("span.marks", one.knows > 0 && h("span.chip", { title: `Could tell the Heron of ${count(one.knows, "deed")}` }, `knows ${one.knows}`), one.hushed_until !== null && h("span.chip", "hushed"))),
    h("span.plate",
      h("span.row", h("b.name", named(name)), h("span.makes", swatch(one.makes), one.makes)),
      h("span.row", h("span", { class: TONES[one.mood] }, MOODS[one.mood]),
        h("span", { class: TONES[one.mood] }, signed(one.relationships.patron.sentiment))),
      status ? h("span.say.accent", { class: !away && "dots" }, status) : h("span.say.clamp", { title: said }, said),
      mind(seat, decision)));
}

function mind(seat, decision) {
  const model = shortModel(seat?.model ?? "");
  const stoodIn = decision?.outcome === "fallback";
  return h("span.mind",
    h("span.model.muted", { title: seat?.model }, seat?.engine === "instinct" ? "on instinct" : model),
    unknownSize(seat) && h("span.size.muted", "unknown size"),
    stoodIn ? h("span.chip.stood-in", { title: decision.reason }, "instinct stood in") : seat?.state === "down" && h("span.chip.stood-in", "model is down"));
}
