// The rules' own quote for a move. Each is asked for once, and holds until the run changes.

import { call, isLost } from "../api.js";
import { state, update } from "../state.js";

let position = null;
let quotes = new Map();

/** Undefined until the answer is in, when the page is painted again. */
export function quoteOf(move) {
  const { run, events, view, online } = state;
  const now = JSON.stringify([run.id, events.length, view.digest]);
  if (now !== position) [position, quotes] = [now, new Map()];
  const [held, key] = [quotes, JSON.stringify(move)];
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
