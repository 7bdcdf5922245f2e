// What a Patron might do now. A move is advised only once the rules have quoted it.

import { isOk } from "../api.js";
import { lastEvent, state } from "../state.js";
import { cap, count, named } from "../words.js";
import { quoteOf } from "./quotes.js";

export const deskOf = (kind) => state.desks.find(({ draft }) => draft.kind === kind);
const drafted = (kind, fields) => deskOf(kind) && { ...deskOf(kind).draft, ...fields };

/** {text}, with `move` if it advises one. While that move's quote is awaited, `text` is null. */
export function advice() {
  const { patron, limits, investigation } = state.view;
  for (const idea of ideas()) {
    if (!("move" in idea)) return idea;
    if (!idea.move) continue;
    const quote = quoteOf(idea.move);
    if (!quote) return { move: idea.move, text: null };
    if (!isOk(quote)) continue;
    const { heat } = quote.body;
    if (investigation || !heat || patron.heat + heat < limits.investigated_at) return idea;
    if (idea.move.kind === "cover") return { ...idea, text: `${idea.text} Its ${heat} heat means a trial.` };
  }
  return { text: "Play the turn." };
}

/** The best first. The loop is to learn a legend, bet on it, and take the gain. */
function* ideas() {
  const { finished, queued, limits, approaches, patron, turn, turns } = state.view;
  if (finished) yield { text: "The story is over. The timeline can branch it at any turn." };
  if (queued.length >= limits.moves_per_turn) yield { text: `${queued.length === 2 ? "Both" : "Your"} moves are set. Play the turn.` };
  yield* inCourt();
  yield* covers();
  yield* bets();
  if (approaches.length) yield { text: `${named(approaches[0].from)} waits at your door. Answering costs no move.` };
  if (queued.length) yield { text: `Add ${queued.length === 1 ? "a second" : "another"} move, or play the turn.` };
  const backed = cards().find((card) => holds(card.rising ? "corners" : "shorts", card.good));
  if (backed) yield { text: `Your bet is placed. The legend fires in ${count(backed.due - turn, "turn")}.` };
  if (!patron.watched) yield* whispers();
  const loan = drafted("lend");
  if (loan && turn + 1 < turns && state.view.creatures[loan.target].top_rate !== null) {
    yield { move: loan, text: `${patron.watched ? "The Heron is watching. " : ""}A loan to ${named(loan.target)} earns interest and no heat.` };
  }
  if (patron.free === 0) yield { text: "Your purse is empty. Play the turn, and wait for pebbles to come home." };
}

const holds = (book, good) => state.view[book].find((one) => one.good === good);
const isQueued = (good) => state.view.queued.some(({ move }) => move.good === good);

/** What the Patron has foreseen, and what it has been sold about any other legend. */
function cards() {
  const { foresight, bought_tips: bought } = state.view;
  return [...foresight, ...bought.filter(({ due }) => !foresight.some((card) => card.due === due))];
}

function* inCourt() {
  const { investigation, creatures, queued } = state.view;
  if (!investigation) return;
  const move = drafted("bribe");
  const witness = creatures[move?.target];
  const matters = investigation.stage === "testimony" ? witness?.knows > 0 && witness.hushed_until === null
    : investigation.statements[move?.target] === "testify" && investigation.weight >= investigation.convicts_at;
  if (matters && !queued.some((one) => one.move.kind === "bribe" && one.move.target === move.target)) {
    yield { move, text: `The court sits: ${investigation.stage} comes next. A bribe may silence ${named(move.target)}.` };
  }
  yield { text: `The court sits: ${investigation.stage} comes next. Any new deed is weighed too.` };
}

function* covers() {
  const { foresight, shorts } = state.view;
  const next = (good) => foresight.find((card) => card.good === good);
  const cover = (good, text) => ({ move: isQueued(good) ? null : drafted("cover", { good }), text });
  for (const card of foresight.filter((one) => one === next(one.good) && holds(one.rising ? "shorts" : "corners", one.good))) {
    yield cover(card.good, `Your bet on ${card.good} runs against the legend of turn ${card.due}. Cover it.`);
  }
  for (const { good, profit } of shorts) {
    const opened = lastEvent("move", ({ move }) => move.kind === "short" && move.good === good);
    const fell = lastEvent("legend", (legend) => !legend.rising && legend.good === good && legend.seq > opened?.seq);
    const isAwaited = cards().some((card) => card.good === good && !card.rising);
    if (fell && profit > 0 && !isAwaited) yield cover(good, `The fall has come. Cover ${good} to take your gain.`);
  }
}

/** The desk's own target first, and then the rest of those who are at home. */
function willing(kind, test) {
  const { creatures } = state.view;
  const names = new Set([deskOf(kind)?.draft.target, ...Object.keys(creatures)]);
  return [...names].filter((name) => creatures[name]?.exiled_until === null && test(creatures[name]));
}

function* bets() {
  const { turn } = state.view;
  for (const { good, rising, due, seller } of cards()) {
    if (holds("shorts", good) || holds("corners", good) || isQueued(good) || due > turn + state.scenario.legend_every + 1) continue;
    const kind = rising ? "corner" : "short";
    const text = `${seller ? `If you trust ${named(seller)}, ${kind}` : cap(kind)} ${good} ${due > turn + 1 ? `before turn ${due}` : "now"}.`;
    if (!rising) yield { move: drafted(kind, { good }), text };
    else for (const target of willing(kind, ({ mood }) => !["wronged", "hostile"].includes(mood))) yield { move: drafted(kind, { good, target }), text };
  }
}

function* whispers() {
  const { turn, next_legend: due } = state.view;
  if (due === null || cards().some((card) => card.due > turn + 1)) return;
  const text = turn === 0 ? "Start with a true whisper: commit it, and see which price will move." : "A true whisper would show you a coming legend.";
  for (const target of willing("whisper", (one) => one.could_believe)) yield { move: drafted("whisper", { target }), text };
}
