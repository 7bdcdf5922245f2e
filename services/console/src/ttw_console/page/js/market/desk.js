// The moves: choose one, set its terms, read its cost, commit. The API says what each move takes.

import { isOk } from "../api.js";
import { button, choice, heading, select, slider, swatch } from "../controls.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { portrait } from "../portraits.js";
import { state } from "../state.js";
import { cap, reason } from "../words.js";
import { deskOf } from "./advice.js";
import { amend, commit, listedKinds, pickMove } from "./draft.js";
import { watchButton } from "./pilot.js";

export function desk() {
  if (state.watching) return [];
  const { draft } = state;
  const { pitch, controls, shows_temper: showsTemper } = deskOf(draft.kind);
  const target = state.view.creatures[draft.target];
  const pick = (kind, at) =>
    button(".move", { "aria-pressed": draft.kind === kind, "aria-keyshortcuts": at + 1, onclick: () => pickMove(kind) },
      icon(kind), cap(kind), h("kbd", { "aria-hidden": true }, at + 1));
  const applies = ({ when }) => Object.entries(when).every(([field, value]) => draft[field] === value);
  return [
    heading("Your move", watchButton()),
    h("div.moves", listedKinds().map(pick)),
    h("div.terms.scroll", h("p.pitch", pitch), controls.filter(applies).map(widget),
      showsTemper && h("p.muted.serif", `${target.title}: ${target.temper}.`), quoted()),
    commitButton(),
  ];
}

function widget(control) {
  const { field, place, picks } = control;
  const held = state.draft[field];
  const chosen = place === null ? held : held[place];
  // In a list, picking what another place holds swaps the two.
  const placed = (value) => held.map((one, at) => (at === place ? value : one === value ? chosen : one));
  const choose = (value) =>
    amend({ [field]: place === null ? value : placed(value), ...picks.find((pick) => pick.value === value)?.sets });
  return WIDGETS[control.widget](control, chosen, choose);
}

function face({ value, label }) {
  const { exiled_until: away, mood } = state.view.creatures[value];
  return [value, h("span", { class: away && "away" }, portrait(value, mood)), h("span", label)];
}

const WIDGETS = {
  creature: ({ label, picks }, chosen, choose) => choice(label, picks.map(face), chosen, choose, "faces"),
  good: ({ label, picks }, chosen, choose) =>
    choice(label, picks.map((pick) => [pick.value, swatch(pick.value), pick.label]), chosen, choose, "goods"),
  choice: ({ label, picks }, chosen, choose) => choice(label, picks.map((pick) => [pick.value, pick.label]), chosen, choose),
  list: ({ label, picks }, chosen, choose) =>
    select(label, picks.map((pick) => [`${pick.value ?? ""}`, pick.label]), `${chosen ?? ""}`,
      (key) => choose(picks.find((pick) => `${pick.value ?? ""}` === key).value)),
  number: ({ label, low, high, unit }, chosen, choose) => slider(label, chosen, [low, high, 1], choose, unit),
};

function quoted() {
  const { quote } = state;
  const slip = (...parts) => h("div.slip", { id: "quote", "aria-live": "polite" }, parts);
  if (!quote) return slip(h("p.muted", "Asking the clerk…"));
  if (!isOk(quote)) return slip(h("p", h("b.bad", "Blocked "), reason(quote)));
  const { purse, reputation, heat, effect, risk } = quote.body;
  return slip(
    h("p.cost", h("b.label", "Cost "), h("b.accent", `${purse} pebbles`),
      heat > 0 && h("b.bad", ` +${heat} heat`), reputation > 0 && h("b.bad", ` -${reputation} rep`)),
    h("p", h("b.good", "Gain "), effect),
    h("p", h("b.bad", "Risk "), risk));
}

function commitButton() {
  const { quote, draft, busy } = state;
  const refused = Boolean(quote) && !isOk(quote);
  const blocked = busy || refused || quote?.move !== JSON.stringify(draft);
  const label = quote?.kind === draft.kind && quote.body.label;
  return button(".commit", { id: "commit", class: refused && "refused", blocked, onclick: commit },
    `Commit: ${label || cap(draft.kind)}`);
}
