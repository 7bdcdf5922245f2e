// The dialogue panel, which plays the last turn's beats one after another.

import { button, iconButton } from "../controls.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { portrait } from "../portraits.js";
import { state, update } from "../state.js";
import { startTalking } from "../talk/panel.js";
import { advice } from "./advice.js";
import { beats } from "./beats.js";
import { setDraft } from "./draft.js";

const BEAT_MS = 5000;
const LONG_LINE = 110;
const WATCHING = { text: "You are watching. Take over whenever you like." };
let timer;

export function dialogue() {
  const all = beats();
  const at = Math.min(state.beat, all.length - 1);
  const { who, mood, title, line, note } = all[at];
  const { text, move } = state.watching ? WATCHING : advice();
  const isElsewhere = text && move && !state.busy && JSON.stringify(move) !== JSON.stringify(state.draft);
  const turnTo = (step) => () => {
    clearInterval(timer);
    update({ beat: (at + step + all.length) % all.length });
  };
  return [
    h("div.speaker", portrait(who, mood ?? state.view.creatures[who]?.mood)),
    h("div.speech.scroll", { "aria-live": "polite", tabindex: 0, role: "group", "aria-label": "What is said" },
      h("h2", title), h("p.line", { "data-key": line, class: line.length > LONG_LINE && "long" }, line), note && h("p.muted", note)),
    h("div.pager", all.length > 1 && [
      iconButton("left", "Previous line", turnTo(-1), { "data-repeats": true }),
      `${at + 1}/${all.length}`,
      iconButton("right", "Next line", turnTo(1), { "data-repeats": true }),
    ]),
    h("p.advice", icon("right"), h("span", text ?? "…"), isElsewhere && button(".small", { onclick: () => setDraft(move) }, "Set it up"), talkButton()),
  ];
}

const talkButton = () =>
  state.view.talk && !state.view.finished &&
  button(".small", { id: "start-talking", "aria-keyshortcuts": "/", onclick: startTalking }, "Talk", h("kbd", { "aria-hidden": true }, "/"));

/** Starts the scene again. It moves on by itself until the player pages it. */
export function playBeats() {
  clearInterval(timer);
  update({ beat: 0 });
  if (matchMedia("(prefers-reduced-motion)").matches) return;
  timer = setInterval(() => {
    if (!state.view?.patron || state.beat >= beats().length - 1) clearInterval(timer);
    else if (!state.sheet && !document.querySelector("#dialogue:hover")) update({ beat: state.beat + 1 });
  }, BEAT_MS);
}
