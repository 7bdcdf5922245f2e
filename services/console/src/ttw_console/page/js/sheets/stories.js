// The runs whose tokens this browser holds.

import { newStory, openRun } from "../actions.js";
import { button } from "../controls.js";
import { h } from "../dom.js";
import { forgetRun, savedRuns } from "../shelf.js";
import { state } from "../state.js";
import { amendSheet } from "./open.js";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function stories(sheet) {
  const onsubmit = (event) => {
    event.preventDefault();
    newStory(sheet.seed ? { seed: Number(sheet.seed), lesson: false } : {});
  };
  const seed = { type: "number", step: 1, value: sheet.seed ?? "", oninput: (event) => amendSheet({ seed: event.target.value }) };
  return {
    title: "Your stories",
    body: h("ul.saved", savedRuns().map((run) => entry(run, sheet))),
    foot: h("form", { onsubmit },
      button("", { onclick: () => newStory({ scenario: "workshop" }) }, "Try a workshop board"),
      h("label", h("span.muted", "Seed (optional) "), h("input", seed)),
      h("button.primary", "New story")),
  };
}

function entry(run, { doomed }) {
  const facts = run.scenario !== "workshop"
    ? [...(run.scenario === "wood" ? [] : [run.scenario]), `turn ${run.turn} of ${run.turns}`, run.parent ? "a fork" : `score ${run.score}`]
    : ["workshop"];
  function forget() {
    if (doomed === run.id) forgetRun(run.id);
    amendSheet({ doomed: run.id });
  }
  return h("li", { "data-run": run.id },
    h("p", h("b.serif", run.title), h("span.muted", [...facts, WHEN.format(run.played)].join(" · "))),
    run.id === state.run.id ? h("span.chip", "open now") : [
      button(".small", { onclick: forget }, doomed === run.id ? "Forget for good?" : "Forget"),
      button(".primary.small", { onclick: () => openRun(run) }, "Continue"),
    ]);
}
