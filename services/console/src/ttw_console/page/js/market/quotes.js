// The rules' own quote for a move. Each is asked for once, and holds until the run changes.

import { call, isLost } from "../api.js";
import { state, update } from "../state.js";

let position = null;
let quotes = new Map();

function current() {
  const now = JSON.stringify([state.run.id, state.events.length, state.view.digest]);
  if (now !== position) [position, quotes] = [now, new Map()];
  return quotes;
}

export const isAwaited = (move) => current().has(JSON.stringify(move)) && !quoteOf(move);

/** Undefined until the answer is in, when the page is painted again. */
export function quoteOf(move) {
  const { run, online } = state;
  const [held, key] = [current(), JSON.stringify(move)];
  if (online && !held.has(key)) {
    held.set(key, undefined);
    call("quote_move", run.id, run.token, move).then((answer) => {
      if (isLost(answer)) held.delete(key);
      else held.set(key, answer);
      update(isLost(answer) ? { online: false } : {});
    });
  }
  return held.get(key);
}
