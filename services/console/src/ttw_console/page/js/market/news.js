// Sorts events into what befell the Patron, and the talk of the wood.

import { lastEvent } from "../state.js";
import { count, named } from "../words.js";

const always = () => true;
const own = (field) => (event) => event[field] === "patron";

// These get a beat although their words ask for none. Each has its place, and when it applies.
const PERSONAL = {
  margin_call: [0, always],
  corner_sold: [0, always],
  approach_closed: [4, ({ choice }) => choice === "ignore"],
  claim_settled: [1, own("listener")],
  partnership_settled: [2, own("partner")],
  repayment: [4, own("lender")],
  default: [2, own("lender")],
  betrayal: [2, own("victim")],
  tip_exposed: [2, always],
  report: [4, always],
  recanted: [2, always],
  tampering: [2, always],
};

/** Its place among the turn's beats, or null. */
export function placeOf(event) {
  const [place, applies] = PERSONAL[event.type] ?? [];
  return event.words.beat ?? (applies?.(event) ? place : null);
}

// The most telling first.
const TALK = {
  clue: always,
  partnership_settled: ({ honest }) => !honest,
  claim_settled: ({ held }) => !held,
  betrayal: always,
  default: always,
  exile: always,
  cartel: always,
  scheme: ({ accepted }) => accepted,
  return: always,
};
const TITLED = ["partnership_settled", "claim_settled", "scheme"];

export const inALine = ({ words: { title, line } }) => (line ? `${title}${title.includes(":") ? "." : ":"} ${line}` : `${title}.`);

/** {title, text}, for the narration of a chapter's last turn. */
export function recapOf(told) {
  if (!told?.recap?.length) return null;
  const chapter = lastEvent("chapter", ({ turn }) => turn < told.turn);
  return { title: `${chapter?.name ?? "The chapter"}, in brief`, text: told.recap.join(" ") };
}

/** What the creatures did among themselves in these events, a line each. All bets share one. */
export function talk(events) {
  const among = events.filter((event) => placeOf(event) === null);
  const lines = Object.entries(TALK).flatMap(([type, tells]) =>
    among.filter((event) => event.type === type && tells(event)).map((event) => (TITLED.includes(type) ? inALine(event) : event.words.line)));
  const bets = (type, each) => among.filter((event) => event.type === type).map(each).join(", ");
  const settled = bets("bet_settled", ({ creature, gain, good }) => `${named(creature)} ${gain > 0 ? "wins" : "loses"} ${Math.abs(gain)} on ${good}`);
  const placed = bets("bet", ({ creature, amount }) => `${named(creature)} stakes ${count(amount, "pebble")}`);
  return [...lines, ...[settled, placed].filter(Boolean).map((line) => `${line}.`)];
}
