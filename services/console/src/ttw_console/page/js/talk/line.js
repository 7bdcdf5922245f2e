// The line that the Patron is saying to a creature: typed, heard, confirmed and answered.

import { submit } from "../actions.js";
import { call, isLost, isOk, newKey, pause } from "../api.js";
import { byId } from "../dom.js";
import { setDraft } from "../market/draft.js";
import { turnState } from "../market/orders.js";
import { closeSheet } from "../sheets/open.js";
import { lastEvent, state, update } from "../state.js";
import { named, reason } from "../words.js";

const WAKING_MS = 2000;
const BLANK = {
  text: "",
  stage: null, // or "hearing", "waking" or "saying"
  heard: null, // {act, by}: what the listener made of the text
  picked: null, // {act, about}: what the player has asked for instead
  quote: null, // with the digest of the run that it holds for
  sent: null, // {said, key, after}: a line that may have arrived
  trouble: null,
};

export const lineTo = (name) => state.lines[name] ?? BLANK;
export const lengthOf = (text) => [...text.trim()].length;

function amendLine(name, facts) {
  update({ lines: { ...state.lines, [name]: { ...lineTo(name), ...facts } } });
  return lineTo(name);
}

/** Why the creature is not there to be spoken to, if it is not. */
export function absence(name) {
  const { exiled_until: away } = state.view.creatures[name];
  if (state.view.finished) return "The story is over, and there is no more to say.";
  return away !== null && `${named(name)} is in exile until turn ${away}, and cannot hear you.`;
}

/** Why a line must wait, if it must. It can be typed meanwhile. */
export function delay() {
  if (turnState()) return "The turn is being played. Speak when it has closed.";
  return state.view.talk.left === 0 && "You have said all that you may this turn. Play the turn.";
}

function flaw(text) {
  const over = lengthOf(text) - state.view.talk.limit;
  if (over > 0) return `That is too long by ${over}. A line holds ${state.view.talk.limit} characters.`;
  return !text.trim() && "Type something to say.";
}

export const type = (name, text) => amendLine(name, { ...BLANK, text, sent: lineTo(name).sent });

const reveal = () => queueMicrotask(() => byId("composer")?.scrollIntoView({ block: "nearest" }));

/** Asks how the line is heard, or with `picked`, what it would do as that act. */
export async function hear(name, picked = null) {
  amendLine(name, { trouble: null });
  await fetchQuote(name, picked);
  reveal();
}

async function fetchQuote(name, picked) {
  const { run, view } = state;
  let line = amendLine(name, { stage: "hearing", picked });
  const request = { target: name, text: line.text.trim(), ...picked };
  for (;;) {
    const answer = await call("quote_talk", run.id, run.token, request);
    if (lineTo(name) !== line) return;
    if (isOk(answer)) {
      const heard = picked ? line.heard : { act: answer.body.act, by: answer.body.heard_by };
      return amendLine(name, { stage: null, heard, picked: null, quote: { ...answer.body, digest: view.digest } });
    }
    if (answer.status !== 503 || !answer.body.detail.includes("listener is waking")) {
      return amendLine(name, { stage: null, picked: null, quote: null, trouble: reason(answer) });
    }
    line = amendLine(name, { stage: "waking" });
    await pause(WAKING_MS);
    if (lineTo(name) !== line) return;
  }
}

/** The next step: a line is heard first, and said once it has been heard. */
export function proceed(name) {
  const { text, stage, quote } = lineTo(name);
  if (stage || delay()) return;
  if (flaw(text)) amendLine(name, { trouble: flaw(text) });
  else if (!quote) hear(name);
  else if (quote.move) openDesk(name, quote.move);
  else say(name);
}

/** The focus goes to the move and not to its commit button, so that one Enter too many is harmless. */
function openDesk(name, move) {
  amendLine(name, BLANK);
  closeSheet();
  update({ screen: "market" });
  setDraft(move);
  queueMicrotask(() => {
    byId("desk").scrollIntoView({ block: "nearest" });
    byId("desk").querySelector("[aria-pressed=true]")?.focus({ preventScroll: true });
  });
}

/** A line whose answer was lost keeps its key, so that saying it again cannot say it twice. */
async function say(name) {
  const { run, events } = state;
  const { text, quote, sent: earlier } = lineTo(name);
  const said = { target: name, text: text.trim(), act: quote.act, about: quote.about };
  const sent = JSON.stringify(earlier?.said) === JSON.stringify(said) ? earlier : { said, key: newKey(), after: events.at(-1).seq };
  amendLine(name, { stage: "saying", sent, trouble: null });
  byId("log").scrollTo(0, 0);
  reveal();
  const answer = await submit("talk", [run.id, run.token, said], sent.key);
  if (state.run !== run) return;
  if (isOk(answer)) return amendLine(name, BLANK);
  amendLine(name, { stage: null, sent: isLost(answer) ? sent : null, trouble: reason(answer) });
  if (state.sheet?.name !== name) update({ notice: `${named(name)} has not answered. ${reason(answer)}` });
}

const squeezed = (text) => text.replace(/[\s\p{C}]/gu, "");

/** The event stream may bring an exchange before its own request is answered, or instead. */
export const hasArrived = ({ sent }) =>
  Boolean(sent) && lastEvent("talk", ({ creature, text }) => creature === sent.said.target && squeezed(text) === squeezed(sent.said.text))?.seq > sent.after;

/** Call it before the line is painted. A quote holds only for the run as it stood. */
export function levelLine(name) {
  const line = lineTo(name);
  const { stage, quote, sent, text } = line;
  if (stage) return;
  if (hasArrived(line)) amendLine(name, sent.said.text === text.trim() ? BLANK : { sent: null });
  else if (quote && quote.digest !== state.view.digest && !absence(name) && !delay()) fetchQuote(name, { act: quote.act, about: quote.about });
}
