// The six moves: choose one, set its terms, read its cost, commit.

import { isOk } from "../api.js";
import { button, choice, heading, select, slider } from "../controls.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { portrait } from "../portraits.js";
import { state } from "../state.js";
import { cap, moveInWords, reason } from "../words.js";
import { KINDS, amend, commit, pickMove } from "./draft.js";

export const PITCHES = {
  whisper: "Learn the next legend by telling it, or plant a lie.",
  short: "Bet that a price will fall.",
  corner: "Fund a hoard: bet that a price will rise.",
  lend: "Earn interest, and a debtor's silence.",
  bribe: "Buy silence in court, or a dump of goods.",
  broker: "Ally two rivals, for a fee and a good name.",
  cover: "Close a short or sell a corner.",
};

export function desk() {
  const { draft } = state;
  const pick = (kind, at) =>
    button(".move", { "aria-pressed": draft.kind === kind, "aria-keyshortcuts": at + 1, onclick: () => pickMove(kind) },
      icon(kind), cap(kind), h("kbd", { "aria-hidden": true }, at + 1));
  return [
    heading("Your move"),
    h("div.moves", KINDS.map(pick)),
    h("div.terms.scroll", h("p.pitch", PITCHES[draft.kind]), TERMS[draft.kind](draft, state.view), quoted()),
    commitButton(),
  ];
}

function who(label, chosen, choose) {
  const face = ([name, one]) => [name, h("span", { class: one.exiled_until && "away" }, portrait(name, one.mood)), h("span", cap(name))];
  return choice(label, Object.entries(state.view.creatures).map(face), chosen, choose, "faces");
}

function goods(chosen, names = Object.keys(state.view.prices)) {
  const swatch = (good) => [good, h("i.swatch", { "data-good": good }), good];
  return choice("Good", names.map(swatch), chosen, (good) => amend({ good }), "goods");
}

const target = (draft) => who("To", draft.target, (name) => amend({ target: name }));
const number = (label, field, range, unit) =>
  slider(label, state.draft[field], range, (value) => amend({ [field]: value }), unit);

function lie(legend = "") {
  const tale = (card) => [card.key, `${cap(card.good)} will ${card.rising ? "rise" : "fall"}: ${card.title}`];
  const tales = state.legends.map(tale).sort((a, b) => a[1].localeCompare(b[1]));
  return select("The lie", [["", "Any tale will do"], ...tales], legend, (key) => amend({ legend: key || undefined }));
}

const TERMS = {
  whisper: (draft, { creatures }) => [
    target(draft),
    choice("Tip", [[true, "True"], [false, "False"]], draft.truth, (truth) => amend({ truth, legend: undefined })),
    !draft.truth && lie(draft.legend),
    h("p.muted.serif", `${creatures[draft.target].title}: ${creatures[draft.target].temper}.`),
  ],
  short: (draft, { limits }) => [
    goods(draft.good),
    number("Units", "qty", [1, limits.short_qty, 1]),
    number("Leverage", "leverage", [1, 5, 1], "x"),
  ],
  corner: (draft, { limits }) => [target(draft), goods(draft.good), number("Pebbles", "amount", [...limits.corner, 1])],
  lend: (draft, { limits }) => [
    target(draft),
    number("Pebbles", "amount", [1, limits.loan, 1]),
    number("Interest", "interest", [0, 60, 1], "%"),
    number("Turns", "term", [1, limits.loan_term, 1]),
  ],
  bribe: (draft, { creatures }) => [
    who("To", draft.target, (name) => amend({ target: name, amount: creatures[name].bribe_price })),
    choice("For", [["silence", "Silence"], ["dump", "A dump"]], draft.buys, (buys) => amend({ buys })),
    number("Pebbles", "amount", [1, Math.max(150, 2 * creatures[draft.target].bribe_price), 1]),
  ],
  broker: ({ targets: [first, second] }) => [
    who("Ally", first, (name) => amend({ targets: [name, name === second ? first : second] })),
    who("With", second, (name) => amend({ targets: [name === first ? second : first, name] })),
  ],
  cover: (draft, { shorts, corners }) => [goods(draft.good, [...new Set([...shorts, ...corners].map((one) => one.good))])],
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
  return button(".commit", { id: "commit", class: refused && "refused", blocked, onclick: commit },
    `Commit: ${moveInWords(draft)}`);
}
