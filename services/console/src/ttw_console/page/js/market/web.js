// The relationship map: who likes whom, who owes whom, and who is allied.

import { heading } from "../controls.js";
import { h } from "../dom.js";
import { portrait } from "../portraits.js";
import { state } from "../state.js";
import { named, signed } from "../words.js";

// Weaker feelings between creatures are left out, or the map would be all lines.
const NOTABLE = 15;
const FACE = 20;

export function web(box) {
  if (!box.clientWidth) return [];
  const { creatures, loans, pacts } = state.view;
  const [width, height] = [box.clientWidth, box.clientHeight - 54];
  const names = Object.keys(creatures);
  const places = { patron: [width / 2, height * 0.55] };
  // An odd number of places, so that no line between two creatures runs behind the Patron.
  const ring = names.length | 1;
  const reach = (height * 0.55 - FACE - 2) * (ring > 5 ? 0.9 : 1);
  names.forEach((name, at) => {
    const angle = (2 * Math.PI * (at + ring - names.length)) / ring;
    places[name] = [width / 2 + Math.sin(angle) * (width / 2 - 30), height * 0.55 - Math.cos(angle) * reach];
  });
  const feeling = (from, to) => creatures[from].relationships[to]?.sentiment ?? 0;
  const pairs = names.flatMap((a, at) => names.slice(at + 1).map((b) => [a, b, Math.round((feeling(a, b) + feeling(b, a)) / 2)]));
  const bonds = [...names.map((name) => [name, "patron", feeling(name, "patron")]), ...pairs.filter((pair) => Math.abs(pair[2]) >= NOTABLE)];
  const told = [...bonds.map(bondInWords), ...loans.map(debtInWords)].join(". ");
  const label = labeller(width, height);
  const face = ([name, [x, y]]) =>
    h("span.knot", { title: named(name), class: creatures[name]?.exiled_until && "away", style: { left: `${x}px`, top: `${y}px` } },
      portrait(name, creatures[name]?.mood));
  return [
    heading("Ties and debts"),
    h("div.map", { role: "img", "aria-label": told },
      h("svg", { width, height },
        pacts.map(({ members }) => h("path.pact", { d: straight(...members.map((name) => places[name])) })),
        bonds.map((one) => bond(places, one)), loans.map((loan) => debt(places, loan, label))),
      Object.entries(places).map(face)),
    h("p.key.muted", ["warm", "cold", "owes", "pact"].map((kind) => [h("i", { class: kind }), kind])),
  ];
}

const straight = (from, to) => `M${from}L${to}`;
const bondInWords = ([from, to, sentiment]) => `${named(from)} and ${named(to)}: ${signed(sentiment)}`;
const debtInWords = (loan) => `${named(loan.borrower)} owes ${named(loan.lender)} ${loan.outstanding}`;

function bond(places, one) {
  const [from, to, sentiment] = one;
  const look = Math.abs(sentiment) < 5 ? "faint" : sentiment > 0 ? "warm" : "cold";
  const line = { class: look, d: straight(places[from], places[to]), "stroke-width": 1 + Math.abs(sentiment) / 20 };
  return h("path.bond", line, h("title", bondInWords(one)));
}

/** Gives each sum the free spot on the map that is nearest to the one it asks for. */
function labeller(width, height) {
  const taken = [];
  const isFree = ([x, y]) => taken.every(([otherX, otherY]) => Math.abs(x - otherX) > 24 || Math.abs(y - otherY) > 11);
  const within = (value, most, edge) => Math.max(edge, Math.min(most - edge, value));
  return ([x, y]) => {
    const spots = [0, -12, 12, -24, 24].map((down) => [within(x, width, 16), within(y + down, height, 6)]);
    taken.push(spots.find(isFree) ?? spots[0]);
    return taken.at(-1);
  };
}

/** An arrow from debtor to lender, bowed away from the Patron so that it clears the other lines. */
function debt(places, loan, label) {
  const [[x1, y1], [x2, y2]] = [places[loan.borrower], places[loan.lender]];
  const length = Math.hypot(x2 - x1, y2 - y1);
  const side = Math.sign((y2 - y1) * (x1 - places.patron[0]) + (x1 - x2) * (y1 - places.patron[1])) || 1;
  const [across, down] = [(side * (y2 - y1)) / length, (side * (x1 - x2)) / length];
  const off = (by) => [(x1 + x2) / 2 + across * by, (y1 + y2) / 2 + down * by];
  const [x, y] = label(off(26));
  const angle = (Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI;
  return h("g.debt", h("title", debtInWords(loan)),
    h("path.owes", { d: `M${x1} ${y1}Q${off(28)} ${x2} ${y2}` }),
    h("polygon", { points: "-5,-5 6,0 -5,5", transform: `translate(${off(14)}) rotate(${angle})` }),
    h("text.middle.accent", { x, y: y + 4 }, loan.outstanding));
}
