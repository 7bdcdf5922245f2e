// The moves queued for this turn, and the button that plays it.

import { cancelMove, playTurn } from "../actions.js";
import { button, iconButton } from "../controls.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { openSheet } from "../sheets/open.js";
import { lastEvent, state } from "../state.js";
import { list, named } from "../words.js";
import { goToDoor, isLastChance } from "./door.js";
import { takeOverButton } from "./pilot.js";

/** null, or why the turn is not over yet. */
export const turnState = () => (state.view.turn_open || state.watching?.phase === "playing" ? "thinking" : state.playing);

const senders = (approaches) => list([...new Set(approaches.map(({ from }) => named(from)))]);

export function orders() {
  const { queued, limits, approaches } = state.view;
  const slots = Array.from({ length: limits.moves_per_turn }, (_, at) => slot(queued[at], at));
  const knock = approaches.length > 0 && button(".knocking", { onclick: goToDoor }, icon("door"), `At your door: ${senders(approaches)}`);
  return [h("ol.slots", slots), playControls("play"), knock];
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
  if (state.watching) return takeOverButton(".play");
  const words = { thinking: "The wood is thinking", waking: "Waiting: the models are waking", queued: "Waiting: the wood is busy" };
  const ignored = view.approaches.filter(isLastChance);
  return [
    button(".play", { id, class: waiting && "waiting", blocked: waiting, "aria-keyshortcuts": "P", onclick: () => playTurn() },
      waiting ? words[waiting] : [icon("play"), `Play turn ${view.turn + 1}`, h("kbd", { "aria-hidden": true }, "P"),
        ignored.length > 0 && h("small", ` and ignore ${ignored.length > 1 ? `${ignored.length} callers` : senders(ignored)}`)]),
    waiting === "waking" && button(".instinct", { onclick: () => playTurn(false) }, "Play this turn on instinct"),
  ];
}
