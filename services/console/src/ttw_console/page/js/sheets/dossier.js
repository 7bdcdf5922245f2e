// A creature's card: its standing, its word, its clues and memories, its last decision, and talk.

import { figure } from "../controls.js";
import { h } from "../dom.js";
import { portrait } from "../portraits.js";
import { clueEntries, recordEntries, tally } from "../reading.js";
import { state } from "../state.js";
import { talkPanel } from "../talk/panel.js";
import { MOODS, cap, count, named, signed, tone } from "../words.js";
import { agenda } from "./agenda.js";
import { lastDecision } from "./decision.js";

export function dossier(sheet) {
  const one = state.view.creatures[sheet.name];
  return { title: one.title, body: state.view.talk ? h("div.parlour", talkPanel(sheet), facts(sheet, one)) : facts(sheet, one) };
}

function facts(sheet, one) {
  const file = one.dossier;
  const stock = Object.entries(one.stock).filter(([, qty]) => qty).map(([good, qty]) => `${qty} ${good}`);
  const bond = ([other, { sentiment, notes }]) =>
    h("li", h("b", other === "patron" ? "You" : named(other)), " ", h("b", { class: tone(sentiment) }, signed(sentiment)),
      notes.length > 0 && h("span.muted", ` ${notes.join("; ")}`));
  return h("div.halves",
    h("div.stack",
      h("div.mugshot", h("div.backdrop", portrait(sheet.name, one.mood)), h("p.serif", `${cap(one.temper)}. ${MOODS[one.mood]}.`)),
      h("div.figures", figure("Pebbles", one.pebbles), figure("Wellbeing", one.wellbeing), figure("Bribe price", one.bribe_price), figure("Deeds known", one.knows)),
      h("p", `Makes ${one.makes}. Holds ${stock.join(", ") || "nothing"}.`, file?.staked > 0 && h("b.accent", ` Has ${count(file.staked, "pebble")} staked on a legend.`)),
      file && [
        h("h3", "Track record"), tally(file.record), recordEntries(file.record),
        h("h3", "Clues"), file.clues.length ? clueEntries(file) : h("p.muted", "It has left none."),
      ],
      h("div.stack.aside", h("h3", "Feelings and memories"), h("ul.stack.tight", Object.entries(one.relationships).map(bond)))),
    h("div.stack", file && agenda(sheet.name, file), h("div.stack.aside", lastDecision(sheet))));
}
