// The runs whose tokens this browser holds.

import { newStory, openRun } from "../actions.js";
import { button, choice } from "../controls.js";
import { h } from "../dom.js";
import { forgetRun, savedRun, savedRuns } from "../shelf.js";
import { state } from "../state.js";
import { amendSheet, openSheet } from "./open.js";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function stories(sheet) {
  // A workshop or an older story has no difficulties, so the latest story that had any stands in.
  const levels = savedRuns().find((run) => run.difficulties?.length)?.difficulties ?? [];
  const level = levels.find(({ key }) => key === (sheet.difficulty ?? "normal"));
  const start = (options) => newStory({ difficulty: sheet.difficulty, ...options });
  const onsubmit = (event) => {
    event.preventDefault();
    start(sheet.seed ? { seed: Number(sheet.seed), lesson: false } : {});
  };
  const seed = { type: "number", step: 1, value: sheet.seed ?? "", oninput: (event) => amendSheet({ seed: event.target.value }) };
  return {
    title: "Your stories",
    body: h("ul.saved", savedRuns().map((run) => entry(run, sheet))),
    foot: h("form", { onsubmit },
      levels.length > 0 && h("div.levels",
        choice("Difficulty", levels.map(({ key, title }) => [key, title]), level?.key, (difficulty) => amendSheet({ difficulty })), h("p.muted", level?.text)),
      button("", { onclick: () => newStory({ scenario: "workshop" }) }, "Try a workshop board"),
      button("", { onclick: () => openSheet("loading") }, "Load your own board"),
      button("", { title: "Everybody is dealt the same wood today", onclick: () => start({ daily: true }) }, "Story of the day"),
      h("label", h("span.muted", "Seed "), h("input", { ...seed, placeholder: "any" })),
      h("button.primary", "New story")),
  };
}

/** Runs are numbered as this browser meets them. One that it has not opened since goes by its id. */
function nameOf({ id, number, parent, scenario }) {
  return `${parent ? "Fork" : scenario === "workshop" ? "Workshop" : "Story"} ${number ?? id.slice(0, 4)}`;
}

function origin({ parent, branched }) {
  const from = savedRun(parent);
  return `from ${from ? nameOf(from) : "a story that this browser does not hold"}${branched === undefined ? "" : `, after turn ${branched}`}`;
}

function entry(run, { doomed }) {
  const facts = run.scenario !== "workshop"
    ? [run.scenario !== "wood" && run.scenario, run.day && `story of ${run.day}`, run.difficulty, `turn ${run.turn} of ${run.turns}`, !run.parent && `score ${run.score}`]
    : [run.hexes && `${run.hexes.join(" of ")} hexes done`];
  function forget() {
    if (doomed === run.id) forgetRun(run.id);
    amendSheet({ doomed: run.id });
  }
  return h("li", { "data-run": run.id },
    h("p", h("b.serif.clamp", [nameOf(run), run.title].filter(Boolean).join(": ")),
      h("span.muted", [...facts, WHEN.format(run.played)].filter(Boolean).join(" · ")),
      run.parent && h("span.accent", `Branched ${origin(run)}`)),
    run.id === state.run.id ? h("span.chip", "open now") : [
      button(".small", { onclick: forget }, doomed === run.id ? "Forget for good?" : "Forget"),
      button(".primary.small", { onclick: () => openRun(run) }, "Continue"),
    ]);
}
