// The Patron's door: a creature's approach, beside all that is known of its word.

import { answerApproach } from "../actions.js";
import { button, heading, scroller } from "../controls.js";
import { byId, h } from "../dom.js";
import { portrait } from "../portraits.js";
import { agendaOf, recordEntries, suspicions, tally } from "../reading.js";
import { openSheet } from "../sheets/open.js";
import { state, update } from "../state.js";
import { APPROACHES, cap, count, named } from "../words.js";

const SUSPICIONS = 3;

const waiting = () => state.view.approaches.toSorted((a, b) => a.expires - b.expires);
const caller = () => waiting().find(({ id }) => id === state.caller) ?? waiting()[0];

export const isLastChance = ({ expires }) => expires <= state.view.turn + 1;

/** Brings the door into view. From there, each call shows the next creature that waits. */
export function goToDoor() {
  const all = waiting();
  if (!all.length) return;
  const step = byId("door").contains(document.activeElement) ? 1 : 0;
  update({ screen: "market", caller: all[(all.indexOf(caller()) + step) % all.length].id });
  queueMicrotask(() => {
    byId("door").scrollIntoView({ block: "nearest" });
    byId("door").focus({ preventScroll: true });
  });
}

export function door() {
  const approach = caller();
  if (!approach) return [];
  const { id, from, kind, say, text, expires, outcomes, blocked } = approach;
  const one = state.view.creatures[from];
  const tab = (other) =>
    button(".knock", { "aria-pressed": other === approach, "aria-label": `${named(other.from)}: ${APPROACHES[other.kind]}`, onclick: () => update({ caller: other.id }) },
      portrait(other.from, state.view.creatures[other.from].mood));
  const outcome = (choice, words, look) => h("p", h("b", { class: look }, `${words} `), outcomes[choice]);
  return [
    heading("At your door", h("span.knocks", waiting().length > 1 && waiting().map(tab))),
    h("div.visit", { "data-key": id },
      scroller("div.plea", `${named(from)}'s approach`,
        h("div.caller", h("div.backdrop", portrait(from, one.mood)),
          h("div", h("h3", `${named(from)}: ${APPROACHES[kind]}`), say && h("p.serif", `“${say}”`))),
        h("p.offer", text),
        h("div.outcomes", outcome("accept", "Accept", "good"), outcome("refuse", "Refuse", "accent"), outcome("ignore", "Ignore", "bad")),
        known(from, one.dossier)),
      blocked && h("p.why.bad", `You cannot accept: ${blocked}.`),
      h("div.replies", reply(approach, "accept", "Y"), reply(approach, "refuse", "N")),
      h("p.until", { class: isLastChance(approach) ? "bad" : "muted" },
        isLastChance(approach) ? "Answer before you play this turn." : `Costs no move. Gone after turn ${expires}.`)),
  ];
}

function reply({ id, options, amount }, choice, key) {
  const blocked = state.busy || !options.includes(choice);
  const attributes = { id: choice, blocked, class: !options.includes(choice) && "refused", "aria-keyshortcuts": key, onclick: () => answerApproach(id, choice) };
  return button(choice === "accept" ? ".commit" : "", attributes,
    cap(choice), choice === "accept" && amount > 0 && ` for ${amount}`, h("kbd", { "aria-hidden": true }, key));
}

function known(name, dossier) {
  const likely = suspicions(dossier).slice(0, SUSPICIONS);
  const read = agendaOf(dossier.agenda ?? dossier.guess) ?? likely[0]?.[0];
  return h("div.known",
    h("div.heading", h("h4.label", "Can you trust it?"), button(".small", { onclick: () => openSheet("dossier", { name }) }, "Its card")),
    tally(dossier.record),
    !dossier.agenda && (likely.length ? h("p", "Clues: ", likely.map(([{ title }, clues], at) => [at > 0 && "; ", `${title} `, h("b.accent", { title: count(clues, "clue") }, `×${clues}`)]))
      : h("p.muted", "It has left no clue.")),
    read && h("p", h("b.seer", `${dossier.agenda ? "Known" : dossier.guess ? "Your guess" : "Perhaps"}: ${read.title}. `), read.hint),
    recordEntries(dossier.record, 2));
}
