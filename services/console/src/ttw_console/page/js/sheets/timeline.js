// The story turn by turn. Any turn can start a fork, with the same cast or another.

import { forkStory } from "../actions.js";
import { button, scroller, select } from "../controls.js";
import { h } from "../dom.js";
import { portrait } from "../portraits.js";
import { eventsOf, state } from "../state.js";
import { named, shortModel } from "../words.js";
import { amendSheet } from "./open.js";

export function timeline(sheet) {
  const { view, council } = state;
  const latest = view.finished ? view.turn - 1 : view.turn;
  const { turn = latest, cast = {} } = sheet;
  const moves = Map.groupBy(eventsOf("move"), (event) => event.turn);
  const entries = [{ turn: 0, headline: "The Patron arrives" }, ...state.narration].filter((entry) => entry.turn <= latest);
  const stop = (entry) =>
    h("label.stop", { class: entry.turn === turn && "chosen" },
      h("input", { type: "radio", name: "turn", checked: entry.turn === turn, onchange: () => amendSheet({ turn: entry.turn }) }),
      h("b", `Turn ${entry.turn}`),
      h("span", h("span.serif", entry.headline), h("span.muted", moves.get(entry.turn)?.map(({ words }) => words.title).join(" · "))));
  const engines = Object.entries(council.engines).map(([name, model]) => [name, name === model ? name : `${name} (${shortModel(model)})`]);
  const seat = (name) =>
    h("label.seat", portrait(name), named(name),
      select(`${named(name)} runs on`, engines, cast[name] ?? council.seats[name].engine, (engine) => amendSheet({ cast: { ...cast, [name]: engine } })));
  return {
    title: "What if…",
    body: h("div.halves",
      scroller("div.stops", "Turns", entries.reverse().map(stop)),
      h("div.stack", h("h3", "The cast from there on"), Object.keys(view.creatures).map(seat))),
    foot: [
      h("p.muted", "This story stays as it is. A fork is unscored, since you have seen its legends."),
      button(".primary", { blocked: state.busy, onclick: () => forkStory(turn, cast) }, `Branch after turn ${turn}`),
    ],
  };
}
