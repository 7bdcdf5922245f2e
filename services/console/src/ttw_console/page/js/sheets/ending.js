// The ending, as a summary of the story.

import { newStory } from "../actions.js";
import { linkToWiki } from "../board/wiki.js";
import { button, figure } from "../controls.js";
import { h } from "../dom.js";
import { portrait } from "../portraits.js";
import { agendaOf } from "../reading.js";
import { eventsOf, state } from "../state.js";
import { MOODS, count, named, signed, tone } from "../words.js";
import { openOver, openSheet } from "./open.js";

const DRAMA = { verdict: 20, margin_call: 4, killing: 3, betrayal: 3, corner_sold: 2, tip_exposed: 2, legend: 1 };

/** The headline of the most eventful turn in a stretch of the story. */
function highlight(from, to) {
  const weight = ({ turn }) => state.events.reduce((sum, e) => sum + (e.turn === turn ? (DRAMA[e.type] ?? 0) : 0), 0);
  const told = state.narration.filter(({ turn }) => turn > from && turn <= to && turn < state.view.turn);
  return told.sort((a, b) => weight(b) - weight(a))[0]?.headline;
}

function chapters() {
  return eventsOf("chapter").slice(-5).map((chapter, at, all) => {
    const end = all[at + 1]?.turn ?? state.view.turn;
    const met = eventsOf("objective", end)[0]?.met;
    return h("li", h("b", chapter.name), h("span.serif", highlight(chapter.turn, end)),
      h("span", { class: met ? "good" : "muted" }, `${met ? "✓" : "✗"} ${chapter.objective}`));
  });
}

function unmasked({ key, title, wanted, achieved, guess, points, deeds, missed }) {
  const guessed = guess === null ? "No guess" : guess === key ? "You named it" : `You guessed: ${agendaOf(guess).title}`;
  return [
    h("h3.seer", title),
    h("p", `Wanted to ${wanted}, and `, h("b", achieved ? "did" : "failed"), "."),
    h("p.points", { class: tone(points) }, guessed, guess !== null && h("b", ` ${signed(points)}`)),
    deeds.map((deed) => h("p", deed)),
    missed.length > 0 && h("p.muted", h("b.accent", "What you missed: "), missed.join(" ")),
  ];
}

function farewell([name, one]) {
  const agenda = state.view.agendas[name];
  return h("div.bow", h("div.backdrop", portrait(name, one.mood)),
    h("div.part", h("p.who", h("b", named(name)), h("span.muted", MOODS[one.mood])), agenda && unmasked(agenda)));
}

export function ending() {
  const { ending: told, score, patron, creatures, turn, agendas, difficulty } = state.view;
  const guesses = Object.values(agendas).map(({ points }) => points);
  return {
    title: told.title,
    body: [
      h("p.epitaph.serif", told.text),
      told.story.length > 0 && h("p.year", told.story.join(" ")),
      h("div.figures", figure("Score", score.total ?? "unscored", "accent"), figure("Worth", patron.worth),
        figure("Reputation", patron.reputation), figure("Objectives", score.objectives), figure("Convictions", patron.convictions),
        guesses.length > 0 && figure("Guesses", signed(guesses.reduce((sum, points) => sum + points)))),
      h("div.curtain", Object.entries(creatures).map(farewell)),
      h("ol.recap", chapters()),
    ],
    foot: [
      h("p.muted", `${count(eventsOf("move").length, "move")} in ${count(turn, "turn")}. Score: ${score.formula}.`),
      linkToWiki("chronicle", "Wiki"),
      button("", { onclick: () => openOver("chronicle") }, "Chronicle"),
      button("", { "data-first": true, onclick: () => openSheet("timeline") }, "What if…"),
      button(".primary", { onclick: () => newStory({ difficulty: difficulty?.key }) }, "New story"),
    ],
  };
}
