// Choosing who takes the Patron's seat.

import { button, choice } from "../controls.js";
import { h } from "../dom.js";
import { canWatch, paceChoice } from "../market/pilot.js";
import { modelOf, playerKind, playerName } from "../plans.js";
import { lastEvent, state } from "../state.js";
import { letPlay } from "../watching.js";
import { amendSheet, closeSheet } from "./open.js";

export function watch(sheet) {
  const patrons = state.council?.patrons ?? [];
  const engine = [sheet.engine, lastEvent("plan")?.engine, ...patrons].find((name) => patrons.includes(name));
  const option = (name) => [name, h("b", playerName(modelOf(name))), h("span.muted", playerKind(name))];
  function onclick() {
    closeSheet();
    letPlay(engine);
    document.querySelector("main").scrollTo(0, 0);
  }
  return {
    title: "Let a model play",
    body: h("div.stack",
      h("p", "It plays this story as the Patron, from what you can see, and gives a reason each turn. Its moves count. You can take over at any moment, with the button or W."),
      choice("Who plays", patrons.map(option), engine, (name) => amendSheet({ engine: name }), "players"),
      patrons.every((name) => modelOf(name) === "instinct") && h("p.muted", "This council has no model that can play the Patron, so only instinct is offered."),
      paceChoice("At a pace")),
    foot: button(".primary", { "data-first": true, blocked: state.busy || !canWatch(), onclick }, "Start watching"),
  };
}
