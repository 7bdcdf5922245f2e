// The board's long texts, fetched for one hex or page at a time and kept until it changes.

import { call, isOk, read } from "../api.js";
import { state, update } from "../state.js";

const KEPT = 24;
const RETRY_MS = 2000;
const kept = new Map();

/** The last answer, or undefined before the first. A new `version` fetches again. */
function cached(name, version, fetchIt) {
  const key = `${state.run.id} ${name}`;
  const entry = kept.get(key) ?? {};
  kept.delete(key);
  kept.set(key, entry);
  if (kept.size > KEPT) kept.delete(kept.keys().next().value);
  if (entry.version !== version) {
    entry.version = version;
    fetchIt().then((answer) => {
      if (entry.version !== version) return;
      entry.answer = answer;
      update();
      if (!isOk(answer)) setTimeout(() => expire(entry), RETRY_MS);
    });
  }
  return entry.answer;
}

function expire(entry) {
  entry.version = null;
  update();
}

/** The board's view with this node's texts. */
export function textsOf(id) {
  const version = `${state.board.nodes[id]?.revision} ${state.view.digest}`;
  const answer = cached(id, version, () => read(state.run, `/board?node=${encodeURIComponent(id)}`));
  return answer && isOk(answer) ? answer.body : null;
}

// The wiki trails the run by a moment, so a page is fetched again once that has passed.
export function wikiPage(page) {
  const { id, token } = state.run;
  const fetchIt = () => call("wiki_page", id, token, page);
  const version = state.events.length;
  return cached(`wiki ${page}`, `${version} ${settled(version)}`, fetchIt);
}

let latest = {};

function settled(version) {
  if (latest.version !== version) {
    const own = (latest = { version, settled: false });
    setTimeout(() => {
      own.settled = true;
      update();
    }, RETRY_MS);
  }
  return latest.settled;
}

const MAX_SHOWN = 40_000;
export const cut = (text) => (text.length > MAX_SHOWN ? `${text.slice(0, MAX_SHOWN)}\n\n[The rest is in the wiki.]` : text);
