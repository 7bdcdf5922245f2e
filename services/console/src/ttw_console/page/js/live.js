// Keeps the state level with the run. The event stream says when to look.

import { follow, isLost, isOk, pause, read } from "./api.js";
import { saveRun } from "./shelf.js";
import { state, update } from "./state.js";

const RETRY_MS = 1500;
// The stream is pinged every 15 seconds, so a longer silence is a dead connection.
const SILENCE_MS = 40_000;

let looking = Promise.resolve();
let waiting = null;
let line = null;

/** Resolves once the state is at least as new as this call. */
export function sync() {
  waiting ??= looking.then(() => {
    waiting = null;
    return (looking = look().catch(reportError));
  });
  return waiting;
}

async function look() {
  const { run, events, narration } = state;
  if (!run) return;
  const firstPending = narration.findIndex((entry) => entry.pending);
  const told = firstPending < 0 ? narration : narration.slice(0, firstPending);
  // The view comes first, so that the events hold at least all that it reflects.
  const view = await read(run);
  const parts = !isOk(view) ? [] : await Promise.all([
    read(run, `/events?worded=true&after=${events.at(-1)?.seq ?? 0}`),
    read(run, `/narration?after=${told.at(-1)?.turn ?? 0}`),
    read(run, "/council"),
    read(run, "/board?texts=false"),
    ...(view.body.patron ? [read(run, "/desks"), state.scenario ? { status: 200, body: state.scenario } : read(run, "/scenario")] : []),
  ]);
  if (state.run !== run) return;
  if ([view, ...parts].some(isLost)) return update({ online: false });
  if (![view, ...parts.slice(4)].every(isOk)) return update({ notice: "This story is no longer on the server. Open another from Stories." });
  const [news, lines, council, board, desks = [], cast = null] = parts.map((part) => (isOk(part) ? part.body : null));
  const { scenario, turn, turns, chapter, score, ending, forked_from: parent, difficulty, day } = view.body;
  const title = ending?.title ?? chapter?.name ?? board?.name;
  const nodes = Object.values(board?.nodes ?? {});
  const hexes = [nodes.filter((node) => node.done).length, nodes.length];
  saveRun(run, { hexes, scenario, turn, turns, parent, title, day, score: score?.total, difficulty: difficulty?.title, difficulties: cast?.difficulties });
  update({
    online: true,
    view: view.body,
    events: news?.length ? events.concat(news) : events,
    narration: told.concat(lines ?? []),
    scenario: cast,
    desks,
    council,
    board,
    selected: isOnTheBoard(state.selected, board) ? state.selected : null,
  });
}

/** An edited board may have lost what was selected. */
const isOnTheBoard = (selected, board) => board?.nodes[selected?.node] || board?.units[selected?.unit];

/** Follows the open run until another is opened. A hidden tab lets go: browsers allow six lines. */
export async function listen() {
  const { run } = state;
  line?.abort();
  while (state.run === run) {
    const own = (line = new AbortController());
    let silence;
    try {
      if (!document.hidden) {
        await sync();
        const messages = await follow(run, state.events.at(-1)?.seq ?? 0, own.signal);
        // The events were read after the view, and the stream will not repeat any that are newer than it.
        sync();
        for await (const message of messages) {
          clearTimeout(silence);
          silence = setTimeout(() => own.abort(), SILENCE_MS);
          if (message.data) sync();
        }
      }
    } catch {
      // The next round's `sync` finds out whether the connection is lost, and says so.
    }
    clearTimeout(silence);
    if (state.run === run && !document.hidden) await sync();
    await pause(RETRY_MS);
  }
}

/** Engines wake, connections return and deadlines pass without an event. */
export function keepLooking() {
  document.addEventListener("visibilitychange", () => (document.hidden ? line?.abort() : sync()));
  for (const change of ["online", "offline"]) addEventListener(change, sync);
  setInterval(() => {
    const waking = Object.values(state.council?.seats ?? {}).some((seat) => seat.state !== "ready");
    const atWork = !state.view?.patron && Object.values(state.board?.nodes ?? {}).some((node) => node.stage === "working");
    if (!document.hidden && (waking || atWork || !state.online || state.view?.turn_open)) sync();
  }, 2 * RETRY_MS);
}
