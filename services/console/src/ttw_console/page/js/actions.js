// What the player can do to a run. Each acts once, however often it is clicked or resent.

import { answers, call, isLost, isOk, newKey, pause, read } from "./api.js";
import { titled } from "./board/terms.js";
import { listen, sync } from "./live.js";
import { saveRun, savedRun, savedRuns } from "./shelf.js";
import { blankRun, state, update } from "./state.js";
import { reason } from "./words.js";

const RETRY_MS = 1000;
const TRIES = 8;

const underWay = new Set();
let latest = Promise.resolve();

/** Changes go in order, and one made by hand takes over from a model. Gives the answer, once the state reflects it. */
export async function submit(name, data, key) {
  const what = JSON.stringify([name, data]);
  underWay.add(what);
  update({ busy: true, notice: null, watching: null });
  const answer = await (latest = latest.then(() => send(name, data, key)));
  underWay.delete(what);
  update({ busy: underWay.size > 0 });
  return answer;
}

/** A change that is already under way is not made twice. Null if refused. */
async function change(name, ...data) {
  if (underWay.has(JSON.stringify([name, data]))) return null;
  const answer = await submit(name, data, newKey());
  update({ notice: isOk(answer) ? null : titled(reason(answer)) });
  return isOk(answer) ? answer.body : null;
}

/** A change that is lost is sent again under the same key. */
async function send(name, data, key) {
  let answer = await call(name, ...data, key);
  for (let tries = 1; isLost(answer) && tries < TRIES; tries++) {
    update({ online: false });
    await pause(RETRY_MS);
    answer = await call(name, ...data, key);
  }
  await sync();
  return answer;
}

const changeRun = (name, what) => change(name, state.run.id, state.run.token, what);
export const queueMove = (move) => changeRun("queue_move", move);
export const cancelMove = (id) => changeRun("cancel_move", id);
export const answerApproach = (id, choice) => changeRun("answer_approach", { id, choice });
export const noteGuess = (creature, agenda) => changeRun("note_guess", { creature, agenda });
export const workBoard = (order) => changeRun("work_board", order);

/** False when the server does not have the run. */
export async function openRun({ id, token }) {
  const run = { id, token };
  update({ watching: null });
  let found = await read(run);
  for (; isLost(found); found = await read(run)) {
    update({ online: false });
    await pause(RETRY_MS);
  }
  if (!isOk(found)) {
    // The server may only have been started on another data folder, so nothing is forgotten.
    const kept = savedRun(id)?.token === token ? " It stays under Stories until you forget it." : "";
    update({ notice: `That story is not on this server, or its token is wrong.${kept}` });
    return false;
  }
  update({ ...blankRun(), run, screen: found.body.patron ? "market" : "board" });
  listen();
  return true;
}

export async function newStory(options = {}) {
  const created = await change("new_story", { lesson: !savedRuns().length, ...options });
  return Boolean(created) && openRun(created);
}

export async function forkStory(turn, cast) {
  const parentFacts = { parent: state.run.id, scenario: state.view.scenario, turn, turns: state.view.turns };
  const created = await changeRun("fork_story", { turn, cast });
  if (!created) return;
  saveRun({ id: created.id, token: created.token }, { ...parentFacts, branched: turn });
  await openRun(created);
}

let attempt = null;

/** With `wait` false, instinct stands in for a waking engine. That overtakes a turn that waits. */
export async function playTurn(wait = true) {
  const { run, view, playing } = state;
  if (state.watching || view.finished || view.turn_open || (playing && (wait || playing !== "waking"))) return;
  const own = (attempt = {});
  const current = () => attempt === own && state.run === run;
  update({ playing: "thinking", notice: null });
  await latest;
  let last = { status: 0 };
  // The turn's number makes a repeat harmless: the second request is refused as stale.
  while (current() && state.view.turn === view.turn && (isLost(last) || last.status === 429)) {
    for await (last of answers("play_turn", run.id, run.token, view.turn, wait)) {
      if (!current()) return;
      if (last.status === 503 && last.body.detail.startsWith("waking")) update({ playing: "waking" });
      else if (last.status === 429) update({ playing: "queued" });
    }
    await sync();
    if (isLost(last)) await pause(RETRY_MS);
  }
  if (current()) update({ playing: null, notice: [401, 404, 422].includes(last.status) ? reason(last) : null });
}
