// The last turn as a short scene: who speaks, in what order. A beat is {who, mood, title, line, note}.

import { eventsOf, state } from "../state.js";
import { cap, count, moveInWords } from "../words.js";
import { nextStep } from "./draft.js";

const TOPICS = { whisper: "tip", lend: "loan", bribe: "bribe", broker: "pact", corner: "corner" };
const ANSWERS = { believe: "believes", doubt: "doubts", accept: "accepts", refuse: "refuses", pocket: "pockets" };
const maker = (good) => Object.entries(state.view.creatures).find(([, one]) => one.makes === good)[0];

const OPENING = {
  who: "patron",
  title: "You are the Patron",
  line: "Five creatures trade here, and every third turn a legend shakes a price. Get rich on knowing which, and stay out of the Heron's sight.",
};

const TELLERS = {
  legend: (e) => ({
    rank: 1, who: maker(e.good), mood: e.rising ? "friendly" : "wronged", title: `Legend: ${e.title}`, line: e.story,
    note: `${cap(e.good)} ${e.before} → ${e.price}. After: ${e.history}.`,
  }),
  short_closed: (e) => ({
    rank: 0, who: "patron", title: `Your short on ${e.good} is closed`,
    line: e.profit > 0 ? `You walk away ${e.profit} pebbles richer. Somebody will have noticed.` : `The exchange keeps ${-e.profit} of your pebbles.`,
  }),
  move_dropped: (e) => ({ rank: 0, who: "patron", title: `Not played: ${moveInWords(e.move)}`, line: `${cap(e.reason)}.` }),
  answer: (e) => ({
    rank: 2, who: e.creature, title: `${cap(e.creature)} ${ANSWERS[e.answer] ?? `says ${e.answer} to`} your ${TOPICS[e.kind]}`,
    line: e.say ? `“${e.say}”` : "Not a word is said.",
  }),
  tip_paid: (e) => ({
    rank: 4, who: e.creature, mood: "friendly", title: "Your tip came true",
    line: `${cap(e.creature)} made ${e.gain} on ${e.good}, and slips you ${e.share}.`,
  }),
  hex_paid: (e) => ({
    rank: 4, who: "patron", title: `The board pays: ${state.board?.nodes[e.node]?.title ?? e.node}`,
    line: { foresight: `You see ${count(e.amount, "legend")} ahead.`, discount: `Fees fall by ${e.amount}%.`, cooling: `You shed ${e.amount} heat.` }[e.kind],
  }),
  objective: (e) => ({ rank: 5, who: "patron", title: `${e.name} is over`, line: `${e.objective}: ${e.met ? "done" : "missed"}.` }),
  chapter: (e) => ({
    rank: 6, who: "patron", title: `A new chapter: ${e.name}`, line: `${e.objective}.`, note: e.winter && "Every hearth burns double.",
  }),
};

export function beats() {
  const { turn, queued } = state.view;
  const seen = state.events.findLast((event) => ["foresight", "turn_closed"].includes(event.type));
  if (seen?.type === "foresight" && queued.length) return [vision(seen)];
  if (turn === 0) return [OPENING];
  const told = state.narration.find((entry) => entry.turn === turn);
  const spoken = told?.dialogue && {
    rank: 3, who: told.dialogue.speaker.toLowerCase(), title: cap(told.dialogue.speaker), line: `“${told.dialogue.line}”`,
  };
  const events = state.events.filter((event) => event.turn === turn && TELLERS[event.type]);
  const all = [...events.map((event) => TELLERS[event.type](event)), spoken].filter(Boolean);
  if (!all.length) all.push(smallTalk(turn));
  return all.sort((a, b) => a.rank - b.rank);
}

function smallTalk(turn) {
  const talkers = eventsOf("decision", turn).filter(({ say }) => say);
  const { creature, say } = talkers[turn % talkers.length] ?? {};
  if (!say) return { who: "patron", title: "A quiet day", line: "The stalls close without a word." };
  return { who: creature, title: `Overheard at ${cap(creature)}'s stall`, line: `“${say}”` };
}

function vision({ title, good, rising, due }) {
  return {
    who: "patron", title: `You foresee: ${title}`,
    line: `On turn ${due} the price of ${good} will ${rising ? "soar" : "crash"}. Nobody else is sure of it.`,
  };
}

/** One line on what a Patron might do now. */
export function advice() {
  const { finished, investigation, queued, limits, foresight, turn, next_legend: due, patron } = state.view;
  const step = nextStep();
  if (finished) return "The story is over. The timeline can branch it at any turn.";
  if (queued.length >= limits.moves_per_turn) return "Both moves are set. Play the turn.";
  if (investigation) return `The Heron's court sits: ${investigation.stage} comes next. A bribe can silence a witness.`;
  if (step?.kind === "cover" && step.card) return `Your bet on ${step.good} runs against the legend of turn ${step.card.due}. Cover it.`;
  if (step?.kind === "cover") return `The fall has come. Cover ${step.good} to take your gain.`;
  if (step) return `${cap(step.kind)} ${step.good} before turn ${step.card.due}.`;
  if (queued.length) return "Add a second move, or play the turn.";
  if (foresight.length) return `Your bet is placed. The legend fires in ${count(foresight[0].due - turn, "turn")}.`;
  if (patron.watched) return "The Heron is watching. Lend or broker while the heat fades.";
  if (patron.free === 0) return "Your purse is empty. Cover a bet, or wait for a loan to come home.";
  if (turn === 0) return "Start with a true whisper: commit it, and see which price will move.";
  return due && "A true whisper would show you a coming legend.";
}
