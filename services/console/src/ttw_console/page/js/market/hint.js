// The strip under the creatures: the Heron's warning, or a word on something that is new to the player.

import { button } from "../controls.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { hintsRead } from "../shelf.js";
import { state, update } from "../state.js";

// By the event that brings each in. A hint lasts for that turn, and never returns once it is dismissed.
const HINTS = {
  bet: "Creatures bet their own pebbles on what they believe. A card shows the stake, but not which way.",
  approach: "Somebody is at your door. Answering costs no move, so check its record first: some lie and cheat.",
  clue: "Each creature has a secret agenda, and one has left a clue. Open its card to note a guess.",
};

export function hint() {
  const { warning, turn, finished } = state.view;
  if (warning) return h("p.warning", icon("disputed"), h("span", warning));
  const read = hintsRead() ?? [];
  const isNew = (type) => !read.includes(type) && state.events.find((event) => event.type === type)?.turn === turn;
  const topic = !finished && Object.keys(HINTS).findLast(isNew);
  function onclick() {
    hintsRead([...read, topic]);
    update();
  }
  return topic && h("p", { "data-key": topic }, icon("eye"), h("span", HINTS[topic]), button(".small", { onclick }, "Got it"));
}
