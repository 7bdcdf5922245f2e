// Notices what is new in the run, and cues the scenes, the dialogue and the next move.

import { playBeats } from "./market/dialogue.js";
import { clearDesk } from "./market/draft.js";
import { closeSheet } from "./sheets/open.js";
import { savedRun, saveRun } from "./shelf.js";
import { lastEvent, state, update } from "./state.js";
import { scenes } from "./trials.js";

let cued = {};

export function direct() {
  const { run, view } = state;
  if (!view.patron) return;
  const opened = cued.run !== run;
  const answered = `${lastEvent("approach_closed")?.seq} ${lastEvent("talk")?.seq}`;
  if (opened || cued.turn !== view.turn) {
    const news = opened ? unwatched() : scenes().filter(({ turn }) => turn > cued.turn);
    // While a model plays, its panel tells of the court, and no scene is kept for later.
    const isWatching = state.watching && !view.finished;
    if (isWatching && news.length) saveRun(run, { watched: news.at(-1).seq });
    const due = [...(isWatching ? [] : news).map((event) => ({ kind: "court", event })), ...(view.finished ? [{ kind: "ending" }] : [])];
    update({ scenes: [...state.scenes, ...due] });
    if (!state.sheet) closeSheet();
    // Where the market scrolls, a turn's news is at its top.
    if (!isWatching) document.querySelector("main").scrollTo(0, 0);
    clearDesk();
    playBeats();
  } else if (cued.answered !== answered) playBeats();
  cued = { run, turn: view.turn, answered };
}

/** A browser that has not met the run before starts from the present turn. */
function unwatched() {
  const { run, view } = state;
  const watched = savedRun(run.id)?.watched ?? scenes().findLast(({ turn }) => turn < view.turn)?.seq ?? 0;
  saveRun(run, { watched });
  return scenes().filter(({ seq }) => seq > watched);
}
