// The Patron's book: shorts, corners, loans and tips that are still open.

import { button, heading, scroller } from "../controls.js";
import { byId, h } from "../dom.js";
import { icon } from "../icons.js";
import { hasRecord, shortTally } from "../reading.js";
import { keepsLedger, net } from "../sheets/accounts.js";
import { openSheet } from "../sheets/open.js";
import { eventsOf, state } from "../state.js";
import { scenes } from "../trials.js";
import { count, named, signed, tone } from "../words.js";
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

function hearing({ case: number, stage, weight, convicts_at: bar }) {
  const onclick = () => openSheet("court", { event: scenes().at(-1) });
  return row("disputed", `Case ${number}: ${stage} next`, `weighs ${weight}, guilty at ${bar}`, button(".small", { onclick }, "Court"));
}

/** A bought tip is unproven, unless the Patron has seen that legend too. */
function checked({ good, rising, due }) {
  const card = state.view.foresight.find((one) => one.due === due);
  if (!card) return h("span.muted", "unproven");
  return card.good === good && card.rising === rising ? h("span.good", "true") : h("span.bad", "a lie");
}

export function ledger() {
  const { shorts, corners, loans, tips, foresight, patron, investigation, score, partnerships, bought_tips: bought, record, turn } = state.view;
  const way = (card) => `${card.good} ${card.rising ? "up" : "down"} on turn ${card.due}`;
  const rows = [
    investigation ? [hearing(investigation)] : [],
    shorts.map((s) => row("short", `Short ${s.qty} ${s.good}`, `at ${s.entry_price}, call at ${s.call_price}`, gain(s.profit), cover(s.good))),
    corners.map((c) => row("corner", `${c.qty} ${c.good}`, `${named(c.keeper)}, to turn ${c.due}`, gain(c.gain), cover(c.good))),
    loans.filter((loan) => loan.lender === "patron")
      .map((l) => row("lend", `${named(l.borrower)} owes ${l.outstanding}`, `${l.interest}%, due on turn ${l.due}`)),
    partnerships.map((p) => row("broker", `${p.amount} with ${named(p.creature)}`, `promises ${p.promised} on turn ${p.due}`)),
    bought.map((tip) => row("whisper", `${named(tip.seller)} says`, way(tip), checked(tip))),
    tips.map((t) => row("whisper", `${t.truth ? "True" : "False"} tip to ${named(t.target)}`, way(t),
      h("span", { class: t.believed ? "good" : "muted" }, t.believed ? "believed" : "doubted"))),
    foresight.filter((card) => !tips.some((tip) => tip.truth && tip.due === card.due)).map((card) => row("eye", card.title, way(card))),
  ].flat();
  const change = net(eventsOf("ledger", turn));
  return [
    heading(rows.length > 3 ? `Your book (${rows.length})` : "Your book",
      keepsLedger() && button(".small", { "aria-keyshortcuts": "L", onclick: () => openSheet("accounts") }, "Ledger", change !== 0 && gain(change))),
    scroller("div.entries", "Open positions",
      rows.length ? rows : [h("p.muted", "No loans, shorts or tips are open."), h("p.formula", h("b.accent", "Score "), `= ${score.formula}`)],
      patron.convictions > 0 && row("disputed", count(patron.convictions, "conviction"), `the story ends at ${state.scenario.convictions}`),
      record && hasRecord(record) && row("stories", "Your word", "as the wood knows it", shortTally(record))),
  ];
}
