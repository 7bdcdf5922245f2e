// What the Patron has gathered on a mind: its track record, its clues, and the agenda that they suggest.

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { state } from "./state.js";
import { count } from "./words.js";

export const agendaOf = (key) => state.scenario.agendas.find((agenda) => agenda.key === key);

/** [agenda, clues], the most first. */
export const suspicions = (dossier) =>
  Object.entries(dossier.suspicions).filter(([, clues]) => clues).sort((a, b) => b[1] - a[1]).map(([key, clues]) => [agendaOf(key), clues]);

export const hasRecord = (record) => record.true + record.false + record.kept + record.broken > 0;

const mark = (number, words, look) => h("b", { class: number ? look : "muted" }, `${number} ${words}`);

export function tally(record) {
  if (!hasRecord(record)) return h("p.tally.muted", "No claim or promise has been tested yet.");
  return h("p.tally",
    h("span", "Tips: ", mark(record.true, "true", "good"), ", ", mark(record.false, "false", "bad")),
    h("span", "Deals: ", mark(record.kept, "kept", "good"), ", ", mark(record.broken, "broken", "bad")));
}

export function shortTally(record) {
  const [held, failed] = [record.true + record.kept, record.false + record.broken];
  return hasRecord(record) && h("span.word", { title: `Its word held ${count(held, "time")}, and failed ${count(failed, "time")}` },
    held > 0 && h("b.good", icon("completed"), held), failed > 0 && h("b.bad", icon("close"), failed));
}

const dated = (turn, ...words) => h("li", h("span.muted", `T${turn}`), h("span", words));

export const recordEntries = ({ entries }, most = Infinity) =>
  h("ul.dated", entries.slice(-most).reverse().map(({ turn, text, held }) => dated(turn, h("b", { class: held ? "good" : "bad" }, icon(held ? "completed" : "close")), ` ${text}`)));

export const clueEntries = ({ clues }) =>
  h("ul.dated", clues.toReversed().map(({ turn, text, agenda }) => dated(turn, text, h("span.muted", ` (${agendaOf(agenda).title}?)`))));
