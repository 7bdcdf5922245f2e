// The strip under the creatures: the Heron's warning, or a word on something that is new to the player.

import { button } from "../controls.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { hintsRead } from "../shelf.js";
import { lastEvent, state, update } from "../state.js";

// By the event that brings each in. A hint lasts for that turn, and never returns once it is dismissed.
const HINTS = {
  bet: "Creatures bet their own pebbles on what they believe. A card shows the stake, but not which way.",
  approach: "Somebody is at your door. Answering costs no move, so check its record first: some lie and cheat.",
  clue: "Each creature has a secret agenda, and one has left a clue. Open its card to note a guess.",
};
const TALK = "You can talk to them in your own words: ask, flatter, threaten, promise. Open a card and type. It costs no move.";

const firstTurnOf = (type) => state.events.find((event) => event.type === type)?.turn;

/** Talk has no event to bring it in, so it takes the first turn that no other hint has. */
function isTimeToTalk() {
  const { talk, chapter, turn } = state.view;
  const taken = Object.keys(HINTS).map(firstTurnOf);
  let free = 1;
  while (taken.includes(free)) free++;
  return talk && chapter.number === 1 && turn === free && !lastEvent("talk");
}

export function hint() {
  const { warning, turn, finished } = state.view;
  if (warning) return h("p.warning", icon("disputed"), h("span", warning));
  const read = hintsRead() ?? [];
  const due = isTimeToTalk() ? ["talk"] : Object.keys(HINTS).filter((type) => firstTurnOf(type) === turn);
  const topic = !finished && !state.watching && due.findLast((one) => !read.includes(one));
  function onclick() {
    hintsRead([...read, topic]);
    update();
  }
  return topic && h("p", { "data-key": topic }, icon("eye"), h("span", HINTS[topic] ?? TALK), button(".small", { onclick }, "Got it"));
}
