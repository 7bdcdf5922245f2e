// The Patron's book: shorts, corners, loans and tips that are still open.

import { button, heading, scroller } from "../controls.js";
import { byId, h } from "../dom.js";
import { icon } from "../icons.js";
import { STAGES } from "../sheets/court.js";
import { openSheet } from "../sheets/open.js";
import { state } from "../state.js";
import { named, signed, tone } from "../words.js";
import { pickMove } from "./draft.js";

const row = (kind, what, terms, ...end) =>
  h("div.entry", { "data-kind": kind }, icon(kind), h("p", h("b", what), h("span.muted", terms)), end);
const gain = (pebbles) => h("b", { class: tone(pebbles) }, signed(pebbles));

function cover(good) {
  function onclick() {
    pickMove("cover", { good });
    byId("commit").focus();
  }
  return button(".small", { "aria-label": `Cover ${good}`, onclick }, "Cover");
}

function hearing({ case: number, stage }) {
  const onclick = () => openSheet("court", { event: state.events.findLast(({ type }) => STAGES.includes(type)) });
  return row("disputed", `On trial: case ${number}`, `${stage} next`, button(".small", { onclick }, "Court"));
}

export function ledger() {
  const { shorts, corners, loans, tips, foresight, patron, investigation, score } = state.view;
  const way = (card) => `${card.good} ${card.rising ? "up" : "down"} on turn ${card.due}`;
  const rows = [
    investigation ? [hearing(investigation)] : [],
    shorts.map((s) => row("short", `Short ${s.qty} ${s.good}`, `at ${s.entry_price}, call at ${s.call_price}`, gain(s.profit), cover(s.good))),
    corners.map((c) => row("corner", `${c.qty} ${c.good}`, `${named(c.keeper)}, to turn ${c.due}`, gain(c.value - c.cost), cover(c.good))),
    loans.filter((loan) => loan.lender === "patron")
      .map((l) => row("lend", `${named(l.borrower)} owes ${l.outstanding}`, `${l.interest}%, due on turn ${l.due}`)),
    tips.map((t) => row("whisper", `${t.truth ? "True" : "False"} tip to ${named(t.target)}`, way(t),
      h("span", { class: t.believed ? "good" : "muted" }, t.believed ? "believed" : "doubted"))),
    foresight.filter((card) => !tips.some((tip) => tip.truth && tip.due === card.due)).map((card) => row("eye", card.title, way(card))),
  ].flat();
  return [
    heading(rows.length > 3 ? `Your book (${rows.length})` : "Your book", patron.convictions > 0 && h("span.bad", `convictions: ${patron.convictions}`)),
    scroller("div.entries", "Open positions",
      rows.length ? rows : [h("p.muted", "No loans, shorts or tips are open."), h("p.formula", h("b.accent", "Score "), `= ${score.formula}`)]),
  ];
}
