// How to play, on one screen.

import { button } from "../controls.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { deskOf } from "../market/advice.js";
import { listedKinds } from "../market/draft.js";
import { portrait } from "../portraits.js";
import { state } from "../state.js";
import { cap, count } from "../words.js";
import { closeSheet } from "./open.js";

const BOARD = "Send a unit to an open hex. It pauses for you, with the context that the curator chose.";
const OWN = "The arrow at the top loads a board file and documents of your own, or an edit of them. A hex that builds files lets you download them.";
const PAD = "On the board, arrows or a gamepad move, Enter acts and Escape goes back.";

const step = (who, mood, title, words) => h("li", h("div.backdrop", portrait(who, mood)), h("b", title), h("p", words));

export function howto() {
  const { limits, score, record, talk } = state.view;
  const done = button(".primary", { "data-first": true, onclick: closeSheet }, "Got it");
  if (!limits) return { title: "How to work a board", body: h("div.stack", h("p", BOARD), h("p", OWN), h("p", PAD)), foot: done };
  const [first, second, third] = Object.keys(state.view.creatures).slice(-3);
  return {
    title: "How to play",
    body: h("div.stack",
      h("ol.steps",
        step(first, "friendly", "1. Whisper", "A true tip shows you the next legend, and so which price will move."),
        step(second, "neutral", "2. Bet", "Short what will fall, or corner what will rise. Then play turns."),
        step(third, "hostile", "3. Collect", "When the legend fires, cover. Those whom you hurt will remember."),
        step("heron", "neutral", "4. Cool off", `Lucky wins bring heat. At ${limits.investigated_at} you stand trial, and creatures tell what they know.`)),
      h("ul.six", listedKinds().map((kind) => h("li", icon(kind), h("p", h("b", `${cap(kind)} `), deskOf(kind).pitch)))),
      record && [
        h("p", h("b.accent", "Your door "), "Creatures come with pleas, tips, ventures and threats. Answering costs no move, and silence offends. Check the track record before you trust one."),
        h("p", h("b.accent", "Agendas "), "Each creature wants something in secret, and leaves clues. So do the innocent, at times. Note a guess on its card: the ending scores it."),
      ],
      talk && h("p", h("b.accent", "Talk "), `Open a card and say up to ${count(talk.per_turn, "line")} a turn, in your own words. You see how each is heard before you confirm it. Flattery wears thin, promises are remembered, answers may be lies, and the Heron can quote a threat or a boast.`),
      h("p", h("b.accent", "The board "), `${BOARD} The full research pays more, but what a creature has read, it can tell the Heron.`),
      h("p", h("b.accent", "The score "), `${score.formula}.`)),
    foot: [h("p.muted", `Keys: 1 to ${listedKinds().length} pick a move, C commits, P plays the turn, ${talk ? "/ starts to talk, " : ""}${record ? "Y and N answer the door, L opens the ledger, " : ""}W lets a model play and takes over again, H opens the chronicle, B and M switch screens. ${PAD}`), done],
  };
}
