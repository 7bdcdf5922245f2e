// The bar that is always in view: chapter, purse, reputation, heat and score.

import { button, iconButton, meter } from "./controls.js";
import { h } from "./dom.js";
import { portrait } from "./portraits.js";
import { theme } from "./shelf.js";
import { openSheet } from "./sheets/open.js";
import { eventsOf, state, update } from "./state.js";

const NUMERALS = ["I", "II", "III", "IV", "V"];

export function masthead() {
  const { view, board } = state;
  return [
    h("div.brand", portrait("patron"), h("h1", h("span", "Thousand"), " ", h("span", "Token Wood"))),
    view.patron ? [chapter(view), standing(view)] : workshop(board),
    h("nav", { "aria-label": "Screens" },
      view.patron && board && h("div.tabs", tab("market", "Market", state.screen === "board" && view.approaches.length), tab("board", "Board", board.pauses.length)),
      view.patron && iconButton("chronicle", "Chronicle", () => openSheet("chronicle")),
      view.patron && iconButton("timeline", "Timeline", () => openSheet("timeline")),
      !view.patron && iconButton("upload", "Load your own board", () => openSheet("loading")),
      iconButton("stories", "Stories", () => openSheet("stories")),
      iconButton("help", "How to play", () => openSheet("howto")),
      iconButton("theme", "Switch theme", switchTheme)),
  ];
}

function tab(screen, name, waiting) {
  const attributes = { "aria-pressed": state.screen === screen, onclick: () => update({ screen }) };
  return button(".tab", attributes, name, waiting > 0 && h("span.badge", { title: "Waiting for you" }, waiting));
}

function chapter({ chapter: now, turn, turns, finished, forked_from: parent, difficulty, day }) {
  const objective = `${now.objective.replace(" in this chapter", "")} by turn ${now.ends}`;
  // A last trial changes the figures after the objective has been judged.
  const met = finished ? Boolean(eventsOf("objective", turn)[0]?.met) : now.met;
  const progress = finished ? (met ? "✓ done" : "✗ missed") : `${met ? "✓ " : ""}${now.progress}/${now.goal}`;
  const marks = [parent && "fork", day && "daily", difficulty?.key !== "normal" && difficulty?.title];
  return h("div.chapter",
    h("p", h("b.title", `${NUMERALS[now.number - 1] ?? now.number}. ${now.name}`),
      h("span.muted", { id: "turn" }, `Turn ${turn} of ${turns}`), marks.map((mark) => mark && h("span.chip", mark))),
    h("p.objective", h("span", { title: objective }, objective), h("b", { class: met ? "good" : "accent" }, progress)));
}

function standing({ patron, score, limits, investigation }) {
  const [level, warning] = heatLevel(patron, limits, investigation);
  const held = [
    patron.frozen > 0 && `${patron.frozen} frozen`,
    patron.arrears > 0 && `${patron.arrears} owed`,
    patron.free < patron.purse && `${patron.free} free`,
  ];
  const number = (id, value) => h("b.number", { id, "data-key": value }, value);
  return h("div.standing",
    h("div.gauge.purse", h("span.label", "Purse"), number("purse", patron.purse),
      h("span.muted.aside", held.find(Boolean) ?? `worth ${patron.worth}`)),
    h("div.gauge.repute", h("span.label", "Reputation"), number("reputation", patron.reputation),
      meter("Reputation", patron.reputation, 100)),
    h("div.gauge.heat", { "data-level": level },
      h("span.label", "Heat ", h("span", { id: "heat-warning" }, warning)), number("heat", patron.heat),
      meter("Heat", patron.heat, 100, [limits.watched_at, limits.investigated_at]),
      portrait("heron", { cool: "asleep", watched: "neutral" }[level] ?? "hostile")),
    h("div.gauge.score", { title: score.formula }, h("span.label", "Score"), number("score", score.total ?? "none")));
}

function heatLevel({ heat, watched }, { investigated_at: limit }, investigation) {
  if (investigation) return ["trial", "on trial"];
  if (heat >= limit - 10) return ["near", `${Math.max(0, limit - heat)} from a trial!`];
  return watched ? ["watched", "the Heron watches"] : ["cool", `trial at ${limit}`];
}

function workshop(board) {
  const nodes = Object.values(board?.nodes ?? {});
  const done = nodes.filter((node) => node.done).length;
  return h("div.chapter", h("p", h("b.title", board?.name ?? "Workshop")),
    h("p.muted.tally", `Workshop: ${done} of ${nodes.length} hexes done`));
}

function switchTheme() {
  const root = document.documentElement;
  root.dataset.theme = theme(root.dataset.theme === "dark" ? "light" : "dark");
}
