// The price chart, with legends, foreseen legends and the Patron's moves marked on it.

import { heading, ofGood } from "../controls.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { eventsOf, state } from "../state.js";
import { signed, tone } from "../words.js";

const MARGIN = { left: 34, right: 54, top: 26, bottom: 52 };
const LETTER = 8;
const LABEL_GAP = 17;
const MAX_TURNS = 60;
const PHONE = { width: 480, turns: 9 };

export function chart(box) {
  const { view } = state;
  const history = state.events.filter((event) => event.prices && event.turn <= view.turn).slice(-(box.clientWidth < PHONE.width ? PHONE.turns : MAX_TURNS));
  if (!history.length || !box.clientWidth) return [];
  const [width, height] = [box.clientWidth, box.clientHeight - 32];
  const first = history[0].turn;
  const last = Math.max(view.turn, Math.min(view.turns, Math.max(6, view.turn + 3, ...view.foresight.map((card) => card.due))));
  const prices = history.flatMap((event) => Object.values(event.prices));
  const step = gridStep(Math.max(...prices) - Math.min(...prices));
  const [low, high] = [Math.floor((Math.min(...prices) - 1) / step) * step, Math.ceil((Math.max(...prices) + 1) / step) * step];
  const nameWidth = LETTER * Math.max(...Object.keys(view.prices).map((good) => `${good} ${high}`.length));
  const [right, floor] = [width - MARGIN.right - nameWidth, height - MARGIN.bottom];
  const left = Math.max(MARGIN.left, LETTER * `${high}`.length + 10);
  const plot = {
    first, last, left, right, floor, history, nameWidth,
    x: (turn) => left + ((turn - first) / (last - first)) * (right - left),
    y: (price) => floor - ((price - low) / (high - low)) * (floor - MARGIN.top),
  };
  const summary = Object.entries(view.prices).map(([good, price]) => `${good} ${price}`).join(", ");
  return [
    heading("The exchange", h("span.key.muted", icon("legend"), "legend", icon("eye"), "foreseen", icon("whisper"), "your moves")),
    h("svg.plot", { width, height, role: "img", "aria-label": `Prices at turn ${view.turn}: ${summary}` },
      grid(plot, range(low, high, step)), legends(plot), omens(plot), lines(plot), labels(plot), moves(plot)),
  ];
}

/** A scenario's prices may be in the tens or the thousands. */
const gridStep = (spread) => (spread > 90 ? 10 * gridStep(spread / 10) : spread > 30 ? 10 : 5);
const range = (from, to, step) => Array.from({ length: Math.floor((to - from) / step) + 1 }, (_, at) => from + at * step);

function grid({ x, y, first, last, left, right, floor }, levels) {
  const now = x(state.view.turn);
  return h("g",
    h("rect.future", { x: now, y: MARGIN.top, width: right - now, height: floor - MARGIN.top }),
    levels.map((price) => [
      h("line.rule", { x1: left, x2: right, y1: y(price), y2: y(price) }),
      h("text.muted.end", { x: left - 8, y: y(price) + 4 }, price),
    ]),
    range(first, last, last - first > 15 || x(1) - x(0) < 3 * LETTER ? 3 : 1).map((turn) => h("text.muted.middle", { x: x(turn), y: floor + 14 }, turn)));
}

function lines({ x, y, history }) {
  return h("g", Object.keys(state.view.prices).map((good) => {
    const points = history.map((event) => `${x(event.turn)},${y(event.prices[good])}`).join(" ");
    const end = history.at(-1);
    return h("g", ofGood(good),
      h("polyline.halo", { points }), h("polyline.price", { points }),
      h("circle.tip", { cx: x(end.turn), cy: y(end.prices[good]), r: 4 }));
  }));
}

/** Each line's name and price, moved apart where they would overlap. */
function labels({ x, y, history, right, floor, nameWidth }) {
  const [before, now] = [history.at(-2) ?? history[0], history.at(-1)];
  const rows = Object.entries(now.prices).sort((a, b) => b[1] - a[1]);
  let above = -Infinity;
  return h("g", rows.map(([good, price], at) => {
    above = Math.min(Math.max(y(price), above + LABEL_GAP), floor - (rows.length - 1 - at) * LABEL_GAP);
    const change = price - before.prices[good];
    return h("g", ofGood(good),
      h("path.lead", { d: `M${x(now.turn)} ${y(price)}H${right}L${right + 10} ${above}` }),
      h("text.name", { x: right + 14, y: above + 4 }, good),
      h("text.end.strong", { x: right + 16 + nameWidth, y: above + 4 }, price),
      change !== 0 && h("text", { class: tone(change), x: right + 22 + nameWidth, y: above + 4 }, signed(change)));
  }));
}

function marker({ x, floor }, turn, look, name, title, words) {
  return h("g", { class: look }, h("title", title),
    h("line", { x1: x(turn), x2: x(turn), y1: MARGIN.top - 4, y2: floor }),
    icon(name, { x: x(turn) - 7, y: 6, width: 14, height: 14 }),
    words && h("text", { x: x(turn) + 10, y: 17 }, words));
}

const arrow = (card) => (card.rising ? "▲" : "▼");
const hasRoom = ({ x }) => x(state.scenario.legend_every) - x(0) > 100;

function legends(plot) {
  const shown = eventsOf("legend").filter(({ turn }) => turn >= plot.first && turn <= state.view.turn);
  return h("g", shown.map((card) => [
    marker(plot, card.turn, "legend", "legend", `${card.title}: ${card.good} ${card.before} to ${card.price}`,
      hasRoom(plot) ? `${card.good} ${arrow(card)}` : arrow(card)),
    h("circle.struck", { ...ofGood(card.good), cx: plot.x(card.turn), cy: plot.y(card.price), r: 6 }),
  ]));
}

function omens(plot) {
  const { foresight, next_legend: due } = state.view;
  const unknown = due !== null && due <= plot.last && !foresight.some((card) => card.due === due);
  return h("g",
    unknown && marker(plot, due, "omen muted", "legend", `An unknown legend fires on turn ${due}`, "?"),
    foresight.map((card, at) => marker(plot, card.due, "omen foreseen", "eye", card.title,
      hasRoom(plot) || at === foresight.length - 1 ? `${card.good} ${arrow(card)}` : arrow(card))));
}

function moves({ x, floor, first }) {
  const played = eventsOf("move").filter(({ turn }) => turn >= first && turn <= state.view.turn);
  return h("g", played.map(({ turn, move, words }, at) => {
    const place = played.slice(0, at).filter((one) => one.turn === turn).length;
    const [left, y] = [x(turn) + 15 * Math.floor(place / 2), floor + 19 + 16 * (place % 2)];
    return h("g.played", ofGood(move.good), h("title", `Turn ${turn}: ${words.title}`),
      h("rect", { x: left - 8, y, width: 16, height: 15 }),
      icon(move.kind, { x: left - 7, y, width: 14, height: 14 }));
  }));
}
