// Where a line is typed and confirmed. Enter has it heard, and Enter again says it.

import { button } from "../controls.js";
import { byId, h } from "../dom.js";
import { state } from "../state.js";
import { cap, count, named } from "../words.js";
import { hearing, spokenHearing } from "./hearing.js";
import { absence, delay, lengthOf, lineTo, proceed, type } from "./line.js";

// On a touch screen the focus would raise a keyboard over the card.
const hasKeys = () => !matchMedia("(pointer: coarse)").matches;

export function composer(name, { typing }) {
  if (absence(name)) return h("p.absent.accent", absence(name));
  const line = lineTo(name);
  const { left, limit } = state.view.talk;
  const saying = line.stage === "saying";
  const text = saying ? "" : line.text;
  const waits = !saying && delay();

  function onkeydown(event) {
    if (event.key !== "Enter" || event.isComposing || !event.target.matches("textarea, input")) return;
    event.preventDefault();
    if (!event.repeat) proceed(name);
  }
  function onclick() {
    if (hasKeys()) byId("line").focus();
    proceed(name);
  }
  const box = {
    id: "line", rows: 3, readonly: saying, enterkeyhint: "send", "data-first": typing || hasKeys(),
    placeholder: saying ? null : `Say something to ${named(name)}`, "aria-label": `Your line to ${named(name)}`, "aria-describedby": "room",
    oninput: (event) => type(name, event.target.value),
  };
  return h("div.stack.tight", { id: "composer", "data-key": name, onkeydown },
    h("div", hearing(name, line)),
    h("p.unseen", { role: "status" }, spokenHearing(line)),
    h("p", { id: "unsaid", role: "alert", class: waits ? "accent" : "bad" }, waits || line.trouble),
    h("textarea", box, text),
    h("div.actions",
      h("p.muted", { id: "room" }, h("span", { class: lengthOf(text) > limit && "bad" }, `${lengthOf(text)}/${limit}`), ` · ${count(left, "line")} left`),
      button("", { id: "say", class: line.quote && !saying && !waits && "primary", blocked: line.stage || waits, onclick },
        nextStep(line), h("kbd", { "aria-hidden": true }, "Enter"))));
}

function nextStep({ stage, quote }) {
  if (stage === "saying") return "Waiting";
  if (!quote) return stage ? "Listening" : "How will it sound?";
  return quote.move ? `Open the desk: ${cap(quote.move.kind)}` : "Say it";
}
