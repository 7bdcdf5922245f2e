// The story so far, the newest turn first. It opens the court's scenes again.

import { button } from "../controls.js";
import { h } from "../dom.js";
import { inALine, placeOf, recapOf, talk } from "../market/news.js";
import { deeds, maker, why } from "../plans.js";
import { eventsOf, state } from "../state.js";
import { sceneName, scenes } from "../trials.js";
import { openOver } from "./open.js";

const ALSO = ["move", "approach_closed", "tip_bought", "talk"];

export function chronicle() {
  const { twist, difficulty, day, turn } = state.view;
  const byTurn = Map.groupBy(state.events, ({ turn }) => turn);
  const court = Map.groupBy(scenes(), ({ turn }) => turn);
  const arrival = eventsOf("talk", 0);
  const fact = (label, { title, text }) => h("p", h("b.accent", `${label}: ${title}. `), text);
  return {
    title: "The chronicle",
    body: h("div.stack",
      day && fact("The story of the day", { title: day, text: "Everybody who plays it is dealt the same wood." }),
      twist && fact("This year", twist),
      difficulty && fact("Difficulty", difficulty),
      eventsOf("plan", turn).length > 0 && entry({ turn: turn + 1, headline: "Planned, and not yet played" }, [], []),
      state.narration.length ? state.narration.toReversed().map((told) => entry(told, byTurn.get(told.turn) ?? [], court.get(told.turn) ?? []))
        : h("p.muted", "Nothing has happened yet. Play a turn."),
      arrival.length > 0 && entry({ turn: 0, headline: "The Patron arrives" }, arrival, [])),
  };
}

const planned = (plan) => h("div.plan", h("p.muted", maker(plan)), why(plan), deeds(plan));

function entry(told, events, court) {
  const { turn, headline } = told;
  const recap = recapOf(told);
  const own = events.filter((event) => placeOf(event) !== null || ALSO.includes(event.type));
  const scene = (event) => button(".small", { onclick: () => openOver("court", { event }) }, `Case ${event.case}: ${sceneName(event)}`);
  return [
    recap && h("section.in-brief", h("h3.accent", recap.title), h("p.serif", recap.text)),
    h("section.day",
      h("b.accent", `Turn ${turn}`),
      h("div.stack.tight", h("h3", headline), eventsOf("plan", turn - 1).map(planned), court.length > 0 && h("p", court.map(scene)),
        own.map((event) => h("p", inALine(event))), talk(events).map((line) => h("p.muted", line)))),
  ];
}
