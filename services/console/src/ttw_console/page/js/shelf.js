// What this browser remembers: its runs with their tokens, each tab's own run, and the theme.

const PREFIX = "ttw.run.";
const fallback = new Map();

// A frame on another site may be refused storage. The game then lasts as long as the page.
function stored(area, key, value) {
  try {
    if (value === undefined) return JSON.parse(window[area].getItem(key));
    if (value === null) window[area].removeItem(key);
    else window[area].setItem(key, JSON.stringify(value));
  } catch {
    if (value === undefined) return fallback.get(key) ?? null;
    fallback.set(key, value);
  }
  return value;
}

function keys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [...fallback.keys()];
  }
}

export const savedRun = (id) => stored("localStorage", PREFIX + id);
export const forgetRun = (id) => stored("localStorage", PREFIX + id, null);
export const theme = (name) => stored("localStorage", "ttw.theme", name);
export const hintsRead = (topics) => stored("localStorage", "ttw.hints", topics);

/** The last played first. */
export function savedRuns() {
  const runs = keys().filter((key) => key.startsWith(PREFIX)).map((key) => stored("localStorage", key));
  return runs.filter((run) => run?.token).sort((a, b) => b.played - a.played);
}

export function saveRun(run, facts) {
  const saved = savedRun(run.id);
  const number = saved?.number ?? 1 + Math.max(0, ...savedRuns().map((one) => one.number ?? 0));
  stored("localStorage", PREFIX + run.id, { ...saved, ...run, ...facts, number, played: Date.now() });
  stored("sessionStorage", "ttw.current", run.id);
}

export const runToResume = () => savedRun(stored("sessionStorage", "ttw.current")) ?? savedRuns()[0];

/** Takes `#run=ID&token=TOKEN` out of the address, so that the token is not shared by accident. */
export function runFromLink() {
  const link = new URLSearchParams(location.hash.slice(1));
  if (!link.has("run")) return null;
  history.replaceState(null, "", location.pathname + location.search);
  const plain = (name) => encodeURIComponent(link.get(name) ?? "");
  return { id: plain("run"), token: plain("token") };
}
