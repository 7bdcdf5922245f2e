// On a creature's card: the agendas that it may hold, the clues to each, and the Patron's guess.

import { noteGuess } from "../actions.js";
import { button } from "../controls.js";
import { h } from "../dom.js";
import { agendaOf } from "../reading.js";
import { state } from "../state.js";
import { count } from "../words.js";

export function agenda(name, dossier) {
  const { agendas, hexes_to_secret: hexes } = state.view;
  const known = agendaOf(dossier.agenda ?? agendas[name]?.key);
  if (known) return [h("h3", "Its agenda"), h("p.revealed", h("b.seer", `${known.title}. `), known.hint)];
  return [
    h("h3", "What does it secretly want?"),
    h("p.muted", "One clue is a hint, and three are a case. A right guess scores at the ending, and a wrong one costs. Pick yours again to take it back."),
    h("div.guesses", { role: "group", "aria-label": "Your guess" }, state.scenario.agendas.map((one) => guess(name, dossier, one))),
    hexes !== null && state.board && h("p.muted", `${hexes} more paid ${hexes === 1 ? "hex" : "hexes"} on the board will give away somebody's agenda.`),
  ];
}

function guess(name, dossier, { key, title, hint }) {
  const [chosen, clues] = [dossier.guess === key, dossier.suspicions[key]];
  return button(".guess", { "aria-pressed": chosen, onclick: () => noteGuess(name, chosen ? null : key) },
    h("span.row", h("b", title), clues > 0 && h("span.badge", count(clues, "clue"))), h("span.muted", hint));
}
