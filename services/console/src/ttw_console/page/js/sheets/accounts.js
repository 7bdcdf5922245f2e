// The Patron's ledger: every change of worth with its cause, and the Patron's own track record.

import { figure, sums } from "../controls.js";
import { h } from "../dom.js";
import { recordEntries, tally } from "../reading.js";
import { eventsOf, lastEvent, state } from "../state.js";
import { signed, tone } from "../words.js";

/** Stories under the first rules have none. */
export const keepsLedger = () => Boolean(state.view.record || lastEvent("ledger"));

/** The line's words without its amount. */
const cause = ({ text }) => text.replace(/: [+-]\d+$/, "");

/** [cause in words, change] for each line of these `ledger` events. */
export const changes = (events) =>
  events.flatMap(({ lines, words }) => lines.map((line, at) => [cause(words.details[at]), line.change]));

export const net = (events) => changes(events).reduce((sum, [, change]) => sum + change, 0);

function page([turn, events]) {
  return h("section.page",
    h("div.total", h("h3", `Turn ${turn}`), h("p", h("span", { class: tone(net(events)) }, signed(net(events))), `, worth ${events.at(-1).worth}`)),
    sums(changes(events).map(([why, change]) => [why, signed(change), tone(change)])));
}

export function accounts() {
  const { patron, record } = state.view;
  const events = eventsOf("ledger");
  return {
    title: "Your ledger",
    body: h("div.halves",
      h("div.stack",
        h("div.figures", figure("At first", patron.worth - net(events)), figure("Worth", patron.worth, "accent"), figure("Purse", patron.purse)),
        h("p.muted", "Worth is your purse and all that is tied up in bets, loans and ventures, less what you owe."),
        record && [h("h3", "Your word, as the wood knows it"), tally(record), recordEntries(record)]),
      h("div.stack", events.length ? [...Map.groupBy(events, ({ turn }) => turn)].reverse().map(page) : h("p.muted", "Your worth has not changed yet."))),
  };
}
