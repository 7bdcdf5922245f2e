// The move on the desk: its sensible starting values, its quote, and what to suggest next.

import { queueMove } from "../actions.js";
import { call, isLost } from "../api.js";
import { lastEvent, state, update } from "../state.js";

export const KINDS = ["whisper", "short", "corner", "lend", "bribe", "broker"];

/** The best disposed first, among those at home who pass the test. The rest follow. */
function candidates(test = () => true) {
  const liking = ([, one]) => one.relationships.patron.sentiment;
  const ranked = Object.entries(state.view.creatures).sort((a, b) => liking(b) - liking(a));
  const fit = ([name, one]) => one.exiled_until === null && test(one, name);
  return [...ranked.filter(fit), ...ranked.filter((entry) => !fit(entry))].map(([name]) => name);
}

const within = (value, low, high) => Math.max(low, Math.min(high, Math.floor(value)));

function fresh(kind) {
  const { creatures, foresight, prices, patron, limits, tips, loans, shorts, corners } = state.view;
  const foreseen = (rising) => foresight.find((card) => card.rising === rising)?.good ?? Object.keys(prices)[0];
  const spend = (low, high) => within(Math.floor(patron.free / 20) * 10, low, high);
  return {
    whisper() {
      const open = candidates((one, name) => one.could_believe && !tips.some((tip) => tip.target === name));
      return { target: open[0], truth: true };
    },
    short() {
      const [good, leverage] = [foreseen(false), Math.min(2, patron.leverage)];
      return { good, leverage, qty: within((patron.free * leverage) / 2 / prices[good], 1, 25) };
    },
    corner: () => ({ target: candidates()[0], good: foreseen(true), amount: spend(...limits.corner) }),
    lend() {
      const owes = (name) => loans.some((loan) => loan.lender === "patron" && loan.borrower === name);
      const [target] = candidates((one, name) => one.top_rate !== null && !owes(name));
      const rate = Math.min(creatures[target].top_rate ?? 0, limits.usury_rate);
      return { target, amount: spend(10, 100), term: 4, interest: Math.floor((rate * 4) / 10) };
    },
    bribe() {
      const [target] = candidates((one) => one.knows > 0 && one.hushed_until === null);
      return { target, amount: creatures[target].bribe_price, buys: "silence" };
    },
    broker: () => ({ targets: candidates((one) => !one.ally).slice(0, 2) }),
    cover: () => ({ good: [...shorts, ...corners][0]?.good }),
  }[kind]();
}

let draftedMidTurn = null;

function setDraft(draft) {
  draftedMidTurn = state.view.turn_open ? draft : null;
  update({ draft });
}

export const pickMove = (kind, fields) => setDraft({ kind, ...fresh(kind), ...fields });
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
  else pickMove(["lend", "bribe", "broker"].includes(state.draft?.kind) ? state.draft.kind : "whisper");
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
  else update(state.run === run ? { quote: { key, move: JSON.stringify(draft), ...answer } } : {});
}
