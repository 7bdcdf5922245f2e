// A model in the Patron's seat: it plans, the plan is shown, the turn is played, and so on until somebody takes over.

import { call, isLost, isOk, newKey, pause } from "./api.js";
import { sync } from "./live.js";
import { eventsOf, state, update } from "./state.js";
import { scenes } from "./trials.js";
import { reason } from "./words.js";

export const PACES = { slow: 2, steady: 1, brisk: 0.25 };
const GLANCE_MS = 2500;
const LETTER_MS = 35;
const SCENE_MS = 5000;
const TICK_MS = 100;
const RETRY_MS = 1000;
const WAKING_MS = 2000;
const TRIES = 8;
const PLANS_A_TURN = 3;
// An engine that is down would otherwise sit out the whole story.
const FALLBACKS = 3;

/** The plan for the turn that comes next, if it has one. */
export const nextPlan = () => eventsOf("plan", state.view.turn)[0];

export const takeOver = () => update({ watching: null });

export async function letPlay(engine) {
  if (state.watching || state.view.finished) return;
  const watch = { engine, phase: "thinking", fallbacks: 0, asked: 0 };
  update({ watching: watch, stopped: null, notice: null, screen: "market" });
  let cause = null;
  while (isOn(watch) && !state.view.finished && !cause) cause = await oneTurn(watch);
  if (!isOn(watch)) return;
  const isPanelHidden = state.sheet || state.screen !== "market";
  update({ watching: null, stopped: cause && { turn: state.view.turn, cause } });
  if (cause && isPanelHidden) update({ notice: `The watching stopped. ${cause}` });
  else if (cause) document.querySelector("main").scrollTo(0, 0);
}

const isOn = (watch) => state.watching === watch;

function enter(watch, phase) {
  watch.phase = phase;
  update();
}

/** Gives the cause if the watching cannot go on. Another tab may play the turn at any point. */
async function oneTurn(watch) {
  const { run, view: { turn } } = state;
  const isDue = () => isOn(watch) && state.view.turn === turn && !state.view.turn_open;
  if (state.view.turn_open || state.playing) {
    enter(watch, "playing");
    return pause(RETRY_MS);
  }
  if (!nextPlan()) {
    const answer = await askForPlan(watch, isDue);
    if (!isDue()) return null;
    if (!nextPlan()) return isOvertaken(answer) && ++watch.asked < PLANS_A_TURN ? null : causeOf(answer);
    watch.asked = 0;
    watch.fallbacks = nextPlan().outcome === "fallback" ? watch.fallbacks + 1 : 0;
    if (watch.fallbacks >= FALLBACKS) return `The model gave no usable plan for ${FALLBACKS} turns in a row.`;
  }
  const { reason: why, did, refused, fault } = nextPlan();
  await linger(watch, "showing", GLANCE_MS + LETTER_MS * [why, fault, ...did, ...refused].join("").length);
  const answer = await insist(watch, "playing", isDue, () => call("try_turn", run.id, run.token, turn));
  if (isDue()) return causeOf(answer);
  if (isOn(watch) && !state.view.finished && !state.view.turn_open) {
    await linger(watch, "played", GLANCE_MS + (scenes().at(-1)?.turn === state.view.turn ? SCENE_MS : 0));
  }
  return null;
}

/** It does not join the queue of the player's changes, so a slow model holds up none of them. */
async function askForPlan(watch, isDue) {
  const { run, view: { turn } } = state;
  const key = newKey();
  const own = { engine: watch.engine, turn };
  update({ planning: own });
  const answer = await insist(watch, "thinking", isDue, () => call("plan_turn", run.id, run.token, own, key));
  if (state.planning === own) update({ planning: null });
  return answer;
}

const isOvertaken = ({ status, body }) => status === 409 && body.detail.endsWith("ask it again");
const causeOf = (answer) => (isOk(answer) ? "The story could not be read again." : reason(answer));

/** Sends until the answer is final. A waking engine and a full queue are waited for, and a lost server not for long. */
async function insist(watch, phase, isDue, send) {
  let answer = null;
  if (isDue()) enter(watch, phase);
  for (let lost = 0; isDue() && lost < TRIES;) {
    answer = await send();
    await sync();
    const isWaking = answer.status === 503 && answer.body.detail.startsWith("waking");
    if (isWaking || answer.status === 429) enter(watch, isWaking ? "waking" : "queued");
    else if (isLost(answer) || !state.online) lost++;
    else break;
    if (isDue()) await pause(isWaking ? WAKING_MS : RETRY_MS);
  }
  return answer;
}

/** A change of pace counts at once. */
async function linger(watch, phase, ms) {
  enter(watch, phase);
  const since = performance.now();
  while (isOn(watch) && performance.now() - since < ms * PACES[state.pace]) await pause(TICK_MS);
}
