// All that the screen shows. Whoever changes it calls `update`, and everything is painted again.

/** What belongs to one run, and is dropped when another is opened. */
export const blankRun = () => ({
  run: null, // {id, token}
  view: null,
  events: [],
  narration: [],
  scenario: null, // a story's cast, goods and legends
  desks: [], // for each kind of move, its controls and a draft
  council: null,
  board: null,
  screen: "market",
  playing: null, // null, "thinking", "waking" or "queued"
  watching: null, // {engine, phase}, while an engine plays the Patron
  planning: null, // {engine, turn}, while a plan is asked for, which may outlast the watching
  stopped: null, // {turn, cause}, when the watching could not go on
  draft: null, // the move on the desk
  quote: null,
  lines: {}, // by creature, the line that is being said to it
  beat: 0,
  caller: null, // the id of the approach that the door shows
  selected: null, // {node} or {unit}
  objections: {}, // by hex, what is being typed against it
  tab: "work",
  sheet: null, // the open dialog: {kind, ...}
  scenes: [], // dialogs that wait their turn
});

export const state = { ...blankRun(), links: {}, online: true, busy: false, notice: null, pace: "steady" };

const watchers = [];
let due = false;

export const watch = (watcher) => watchers.push(watcher);

export function update(changes = {}) {
  Object.assign(state, changes);
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    for (const watcher of watchers) watcher();
  });
}

export const eventsOf = (type, turn) =>
  state.events.filter((event) => event.type === type && (turn === undefined || event.turn === turn));

export const lastEvent = (type, test = () => true) =>
  state.events.findLast((event) => event.type === type && test(event));
