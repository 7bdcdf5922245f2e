// The Patron's seat while a model has it: who plays, its reason and its deeds, and the way to take over.

import { button, choice, heading, iconButton, scroller } from "../controls.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { deeds, maker, modelOf, playerKind, playerName, why } from "../plans.js";
import { portrait } from "../portraits.js";
import { openSheet } from "../sheets/open.js";
import { eventsOf, lastEvent, state, update } from "../state.js";
import { sceneName, scenes } from "../trials.js";
import { PACES, nextPlan, takeOver } from "../watching.js";
import { cap } from "../words.js";
import { inALine } from "./news.js";

const EARLIER = 3;
const KEY = { "aria-keyshortcuts": "W" };
const keyCap = () => h("kbd", { "aria-hidden": true }, "W");

export const canWatch = () => state.council?.patrons?.length > 0 && !state.view.finished;

export const watchButton = () =>
  canWatch() && button(".small", { id: "watch", ...KEY, onclick: () => openSheet("watch") }, icon("eye"), "Let a model play", keyCap());

/** Its key keeps the focus from passing to the button that plays the turn. */
export const takeOverButton = (look) =>
  button(`${look}.take-over`, { "data-key": "take over", ...KEY, onclick: takeOver }, "Take over", keyCap());

export const paceChoice = (label = "Pace") =>
  choice(label, Object.keys(PACES).map((pace) => [pace, cap(pace)]), state.pace, (pace) => update({ pace }));

function doing() {
  const { watching: { phase }, view: { turn } } = state;
  const words = {
    thinking: `Thinking about turn ${turn + 1}`,
    waking: "Waiting: a model is waking",
    queued: "Waiting: the wood is busy",
    showing: `Turn ${turn + 1} is planned`,
    playing: `Playing turn ${turn + 1}`,
    played: `Turn ${turn} is played`,
  };
  return h("span.doing.accent", { class: !["showing", "played"].includes(phase) && "dots" }, words[phase]);
}

export function pilot() {
  if (!state.watching) return handedBack();
  const { engine } = state.watching;
  const [latest, ...earlier] = eventsOf("plan").slice(-1 - EARLIER).reverse();
  return [
    heading("In the Patron's seat"),
    h("div.seated", h("div.backdrop", portrait("patron")),
      h("div", h("h3", playerName(modelOf(engine))), h("p.muted", playerKind(engine)), h("p", { role: "status" }, doing()))),
    scroller("div.plans", "Its plans", inCourt(),
      h("div", { "aria-live": "polite" }, latest && h("div.plan.latest", { "data-key": latest.seq }, dated(latest), why(latest), deeds(latest), spoken(latest))),
      earlier.map((plan) => h("div.plan.earlier", dated(plan), why(plan)))),
    paceChoice(),
  ];
}

const dated = (plan) => h("p.muted", h("b.accent", `Turn ${plan.turn + 1} `), maker(plan));

/** A plan's line is said after it, as an event of its own. */
function spoken(plan) {
  const line = lastEvent("talk", ({ seq, turn }) => seq > plan.seq && turn === plan.turn);
  return line && h("p", h("b.seer", "Said "), h("span.serif", `“${line.text}” `), h("span.muted", inALine(line)));
}

/** A night in court is told here, since its scene would cover the watching. */
function inCourt() {
  const event = scenes().at(-1);
  return event?.turn === state.view.turn && h("div.in-court",
    h("p", h("b.bad", "In court "), event.words.line),
    button(".small", { onclick: () => openSheet("court", { event }) }, `Case ${event.case}: ${sceneName(event)}`));
}

/** Above the desk, for the rest of the turn: why the watching stopped, and what the model left. */
function handedBack() {
  const { stopped, planning, view } = state;
  const plan = !view.finished && !view.turn_open && nextPlan();
  const parts = [
    stopped?.turn === view.turn && h("div.stopped", { role: "alert" },
      h("p.bad", h("b", "The watching stopped. "), stopped.cause), iconButton("close", "Dismiss", () => update({ stopped: null }))),
    plan ? h("div.plan", h("p.seer", "The seat is yours."), dated(plan), why(plan))
      : planning?.turn === view.turn && h("p.seer", `The seat is yours. ${playerName(modelOf(planning.engine))} was already asked, and its plan is dropped if you act first.`),
  ].filter(Boolean);
  return parts.length > 0 && scroller("div.left", "What the model left", parts);
}

/** At the foot of a dialog, which would otherwise hide the panel. */
export function watchingStrip() {
  if (!state.watching) return null;
  const latest = lastEvent("plan");
  return h("div.watching",
    h("div", h("p", h("b", `${playerName(modelOf(state.watching.engine))} `), doing()), latest && h("div.clamp", why(latest))),
    takeOverButton(".primary"));
}
