// All that the Patron and one creature have said to each other, from the run's events.

import { h } from "../dom.js";
import { inALine } from "../market/news.js";
import { portrait } from "../portraits.js";
import { state } from "../state.js";
import { makers, named } from "../words.js";
import { ACTS } from "./hearing.js";
import { absence, hasArrived, lineTo } from "./line.js";

const ENTRIES = {
  talk: (event) =>
    h("li.exchange", { "data-key": event.seq },
      yours(event, event.turn),
      theirs(event.creature, "neutral", h("p.serif", event.reply), h("p.makers.muted", makers(event))),
      h("p.effect.accent", event.effect)),
  promise_settled: (event) => h("li.effect", { "data-key": event.seq, class: event.kept ? "good" : "bad" }, inALine(event)),
};

const yours = ({ text, act }, turn) => h("div.bubble.yours", h("p.muted.makers", `You, turn ${turn}: ${ACTS[act]}`), h("p.serif", text));
const theirs = (name, mood, ...words) =>
  h("div.theirs", portrait(name, mood), h("div.bubble", h("span.unseen", `${named(name)}:`), words));

export function log(name) {
  const line = lineTo(name);
  const entries = state.events.filter((event) => event.creature === name && event.type in ENTRIES).map((event) => ENTRIES[event.type](event));
  if (line.stage === "saying" && !hasArrived(line)) {
    entries.push(h("li.exchange.awaited", { "data-key": line.sent.key },
      yours(line.sent.said, state.view.turn), theirs(name, "thinking", h("p.muted.dots", `${named(name)} is thinking`))));
  }
  return h("div.scroll", { id: "log", role: "log", tabindex: 0, "aria-label": `Your talk with ${named(name)}`, "data-key": name },
    h("ol", entries.length ? entries : h("li.unspoken.muted.serif", absence(name) ? `You have not spoken to ${named(name)}.` : invitation(name))));
}

const invitation = (name) =>
  `Ask ${named(name)} a question, or flatter, threaten, promise, accuse or make an offer, in your own words. You see what a line would do before you say it.`;
