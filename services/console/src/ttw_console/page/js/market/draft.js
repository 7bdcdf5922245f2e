// The move on the desk, its quote, and what to suggest next.

import { queueMove } from "../actions.js";
import { call, isLost } from "../api.js";
import { lastEvent, state, update } from "../state.js";

export const deskOf = (kind) => state.desks.find(({ draft }) => draft.kind === kind);
export const listedKinds = () => state.desks.filter(({ listed }) => listed).map(({ draft }) => draft.kind);

let draftedMidTurn = null;

function setDraft(draft) {
  draftedMidTurn = state.view.turn_open ? draft : null;
  update({ draft });
}

export const pickMove = (kind, fields) => setDraft({ ...deskOf(kind).draft, ...fields });
export const amend = (fields) => setDraft({ ...state.draft, ...fields });

/** A move that the player drew up while the wood was thinking stays on the desk. */
export function clearDesk() {
  if (!state.draft || state.draft !== draftedMidTurn) suggest();
  draftedMidTurn = null;
}

/** The next step of the loop: learn a legend, bet on it, then take the gain. */
export function nextStep() {
  const { foresight, shorts, corners, queued, turn } = state.view;
  const isQueued = (good) => queued.some(({ move }) => move.good === good);
  const isHeld = (good) => [...shorts, ...corners].some((one) => one.good === good);
  const isOn = (bets, good) => bets.some((one) => one.good === good) && !isQueued(good);
  const next = (good) => foresight.find((card) => card.good === good);
  const against = foresight.find((card) => card === next(card.good) && isOn(card.rising ? shorts : corners, card.good));
  if (against) return { kind: "cover", good: against.good, card: against };
  const fell = lastEvent("legend", (legend) => !legend.rising && isOn(shorts, legend.good));
  const gains = fell && shorts.find((one) => one.good === fell.good).profit > 0 && !next(fell.good);
  if (fell && (fell.turn === turn || gains)) return { kind: "cover", good: fell.good };
  const card = foresight.find(({ good }) => !isHeld(good) && !isQueued(good));
  return card ? { kind: card.rising ? "corner" : "short", good: card.good, card } : null;
}

function suggest() {
  const step = nextStep();
  if (step) pickMove(step.kind, { good: step.good });
  else pickMove(state.draft && !state.draft.good ? state.draft.kind : listedKinds()[0]);
}

export async function commit() {
  const { draft } = state;
  if ((await queueMove(draft)) && state.draft === draft) {
    suggest();
    draftedMidTurn = null;
  }
}

/** A quote holds for one move at one point of one run. */
const quoteKey = () => JSON.stringify([state.run.id, state.events.length, state.view.digest, state.draft]);

let asking = false;

export async function keepQuoted() {
  if (asking || !state.online || !state.draft || state.quote?.key === quoteKey()) return;
  asking = true;
  const { run, draft } = state;
  const key = quoteKey();
  const answer = await call("quote_move", run.id, run.token, draft);
  asking = false;
  if (isLost(answer)) update({ online: false });
  else update(state.run === run ? { quote: { key, kind: draft.kind, move: JSON.stringify(draft), ...answer } } : {});
}
