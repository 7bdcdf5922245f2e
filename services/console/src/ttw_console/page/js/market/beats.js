// The last turn as a short scene: who speaks, in what order. A beat is {who, mood, title, line, note}.

import { eventsOf, state } from "../state.js";
import { cap, count, named } from "../words.js";
import { nextStep } from "./draft.js";

const NUMBERS = ["no", "one", "two", "three", "four", "five", "six"];
const PACES = ["", "every turn", "every second turn", "every third turn", "every fourth turn"];

function opening() {
  const { creatures, legend_every: every } = state.scenario;
  const traders = `${cap(NUMBERS[Object.keys(creatures).length])} creatures trade here`;
  return {
    who: "patron",
    title: "You are the Patron",
    line: `${traders}, and ${PACES[every] ?? `every ${every} turns`} a legend shakes a price. Get rich on knowing which, and stay out of the Heron's sight.`,
  };
}

const maker = (good) => Object.entries(state.view.creatures).find(([, one]) => one.makes === good)?.[0] ?? "patron";

// An event's words say whether it gets a beat. Some beats have a face or a title of their own.
const STAGING = {
  legend: (e) => ({ who: maker(e.good), mood: e.rising ? "friendly" : "wronged" }),
  tip_paid: () => ({ mood: "friendly" }),
  hex_paid: (e) => ({ title: `${e.words.title}: ${state.board?.nodes[e.node]?.title ?? e.node}` }),
};

const beat = (event) => ({ who: event.creature ?? "patron", ...event.words, ...STAGING[event.type]?.(event) });

export function beats() {
  const { turn, queued } = state.view;
  const seen = state.events.findLast((event) => ["foresight", "turn_closed"].includes(event.type));
  if (seen?.type === "foresight" && queued.length) return [beat(seen)];
  if (turn === 0) return [opening()];
  const told = state.narration.find((entry) => entry.turn === turn);
  const spoken = told?.dialogue && {
    beat: 3, who: told.dialogue.speaker.toLowerCase(), title: named(told.dialogue.speaker), line: `“${told.dialogue.line}”`,
  };
  const events = state.events.filter((event) => event.turn === turn && event.words.beat !== null);
  const all = [...events.map(beat), spoken].filter(Boolean);
  if (!all.length) all.push(smallTalk(turn));
  return all.sort((a, b) => a.beat - b.beat);
}

function smallTalk(turn) {
  const talkers = eventsOf("decision", turn).filter(({ say }) => say);
  const { creature, say } = talkers[turn % talkers.length] ?? {};
  if (!say) return { who: "patron", title: "A quiet day", line: "The stalls close without a word." };
  return { who: creature, title: `Overheard at ${named(creature)}'s stall`, line: `“${say}”` };
}

/** One line on what a Patron might do now. */
export function advice() {
  const { finished, investigation, queued, limits, foresight, turn, next_legend: due, patron } = state.view;
  const step = nextStep();
  if (finished) return "The story is over. The timeline can branch it at any turn.";
  if (queued.length >= limits.moves_per_turn) return `${queued.length === 2 ? "Both" : "Your"} moves are set. Play the turn.`;
  if (investigation) return `The Heron's court sits: ${investigation.stage} comes next. A bribe can silence a witness.`;
  if (step?.kind === "cover" && step.card) return `Your bet on ${step.good} runs against the legend of turn ${step.card.due}. Cover it.`;
  if (step?.kind === "cover") return `The fall has come. Cover ${step.good} to take your gain.`;
  if (step) return `${cap(step.kind)} ${step.good} before turn ${step.card.due}.`;
  if (queued.length) return `Add ${queued.length === 1 ? "a second" : "another"} move, or play the turn.`;
  if (foresight.length) return `Your bet is placed. The legend fires in ${count(foresight[0].due - turn, "turn")}.`;
  if (patron.watched) return "The Heron is watching. Lend or broker while the heat fades.";
  if (patron.free === 0) return "Your purse is empty. Cover a bet, or wait for a loan to come home.";
  if (turn === 0) return "Start with a true whisper: commit it, and see which price will move.";
  return due && "A true whisper would show you a coming legend.";
}
