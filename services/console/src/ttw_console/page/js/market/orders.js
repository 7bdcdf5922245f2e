// The moves queued for this turn, and the button that plays it.

import { cancelMove, playTurn } from "../actions.js";
import { button, iconButton } from "../controls.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { openSheet } from "../sheets/open.js";
import { lastEvent, state } from "../state.js";

/** null, or why the turn is not over yet. */
export const turnState = () => (state.view.turn_open ? "thinking" : state.playing);

export function orders() {
  const { queued, limits } = state.view;
  const slots = Array.from({ length: limits.moves_per_turn }, (_, at) => slot(queued[at], at));
  return [h("ol.slots", slots), playControls("play")];
}

function slot(queued, at) {
  if (!queued) return h("li.empty.muted", `Move ${at + 1}: free`);
  const { id, move } = queued;
  const words = lastEvent("move_queued", (event) => event.id === id)?.words.title;
  const sealed = move.kind === "whisper" && move.truth;
  return h("li", { "data-key": id }, icon(move.kind), h("span", words),
    !sealed && iconButton("close", `Cancel: ${words}`, () => cancelMove(id)));
}

export function playControls(id) {
  const { view } = state;
  const waiting = turnState();
  if (view.finished) return button(".play", { id, onclick: () => openSheet("ending") }, "Read the ending");
  const words = { thinking: "The wood is thinking", waking: "Waiting: the models are waking", queued: "Waiting: the wood is busy" };
  return [
    button(".play", { id, class: waiting && "waiting", blocked: waiting, "aria-keyshortcuts": "P", onclick: () => playTurn() },
      waiting ? words[waiting] : [icon("play"), `Play turn ${view.turn + 1}`, h("kbd", { "aria-hidden": true }, "P")]),
    waiting === "waking" && button(".instinct", { onclick: () => playTurn(false) }, "Play this turn on instinct"),
  ];
}
