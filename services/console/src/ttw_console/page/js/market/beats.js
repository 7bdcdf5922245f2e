// The last turn as a short scene: who speaks, in what order. A beat is {who, mood, title, line, note}.

import { changes, net } from "../sheets/accounts.js";
import { eventsOf, state } from "../state.js";
import { AUTHORED_LINE, cap, makers, named, signed } from "../words.js";
import { placeOf, recapOf, talk } from "./news.js";

const NUMBERS = ["no", "one", "two", "three", "four", "five", "six"];
const PACES = ["", "every turn", "every second turn", "every third turn", "every fourth turn"];
const TALK_LINES = 3;
const BETWEEN_TURNS = ["foresight", "approach_closed", "tip_bought", "agenda_revealed", "talk", "promise_settled"];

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

const standIn = (decision) => decision?.stood_in && `${AUTHORED_LINE}.`;

// An event's words say whether it gets a beat. Some beats have a face or a title of their own.
const STAGING = {
  legend: (e) => ({ who: maker(e.good), mood: e.rising ? "friendly" : "wronged" }),
  answer: (e) => e.say && { note: standIn(eventsOf("decision", e.turn).find(({ creature }) => creature === e.creature)) },
  talk: (e) => ({ line: `“${e.reply}”`, note: `${e.effect} (${cap(makers(e))})` }),
  promise_settled: (e) => ({ mood: e.kept ? "friendly" : "wronged" }),
  tip_paid: () => ({ mood: "friendly" }),
  hex_paid: (e) => ({ title: `${e.words.title}: ${state.board?.nodes[e.node]?.title ?? e.node}` }),
};

const beat = (event) => ({ who: event.creature ?? "patron", ...event.words, beat: placeOf(event), ...STAGING[event.type]?.(event) });

export function beats() {
  const { turn, queued } = state.view;
  const closed = state.events.findLastIndex((event) => event.type === "turn_closed");
  const since = state.events.slice(closed + 1).findLast((event) => BETWEEN_TURNS.includes(event.type) && (event.type !== "foresight" || queued.length));
  if (since?.type === "foresight") return [beat(since)];
  if (turn === 0) return [since && beat(since), opening(), ...eventsOf("twist").map(beat)].filter(Boolean);
  const told = state.narration.find((entry) => entry.turn === turn);
  const spoken = told?.dialogue && {
    beat: 3, who: told.dialogue.speaker.toLowerCase(), title: named(told.dialogue.speaker), line: `“${told.dialogue.line}”`,
  };
  const events = state.events.slice(0, closed + 1).filter((event) => event.turn === turn);
  const all = [...events.filter((event) => placeOf(event) !== null).map(beat), spoken, aroundTheWood(events)].filter(Boolean);
  if (!all.length) all.push(smallTalk(turn));
  const recap = recapOf(told);
  if (recap) all.push({ beat: 5.5, who: "patron", title: recap.title, line: recap.text });
  return [since && beat(since), ...all.sort((a, b) => a.beat - b.beat), inTheLedger(events)].filter(Boolean);
}

/** However busy the creatures were, they get one beat. The chronicle has the rest. */
function aroundTheWood(events) {
  const lines = talk(events);
  const more = lines.length > TALK_LINES && `And ${lines.length - TALK_LINES} more in the chronicle.`;
  const who = events.find(({ type }) => ["clue", "scheme", "bet_settled", "bet"].includes(type))?.creature ?? "patron";
  return lines.length > 0 && { beat: 4.5, who, title: "Around the wood", line: lines.slice(0, TALK_LINES).join(" "), note: more };
}

function inTheLedger(events) {
  const pages = events.filter(({ type }) => type === "ledger");
  const line = changes(pages).map(([cause, change]) => `${cause}: ${signed(change)}.`).join(" ");
  return line && { who: "patron", title: `Your worth this turn: ${signed(net(pages))}`, line };
}

function smallTalk(turn) {
  const talkers = eventsOf("decision", turn).filter(({ say }) => say);
  const decision = talkers[turn % talkers.length];
  const { creature, say } = decision ?? {};
  if (!say) return { who: "patron", title: "A quiet day", line: "The stalls close without a word." };
  return { who: creature, title: `Overheard at ${named(creature)}'s stall`, line: `“${say}”`, note: standIn(decision) };
}
