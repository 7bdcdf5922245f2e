// Notices what is new in the run, and cues the scenes, the dialogue and the next move.

import { playBeats } from "./market/dialogue.js";
import { clearDesk } from "./market/draft.js";
import { STAGES } from "./sheets/court.js";
import { closeSheet } from "./sheets/open.js";
import { state, update } from "./state.js";

let cued = {};

export function direct() {
  const { run, view, events } = state;
  if (!view.patron) return;
  const opened = cued.run !== run;
  if (!opened && cued.turn === view.turn) return;
  const news = opened ? [] : events.filter(({ turn }) => turn > cued.turn && turn <= view.turn);
  cued = { run, turn: view.turn };
  const scenes = news.filter(({ type }) => STAGES.includes(type)).map((event) => ({ kind: "court", event }));
  if (view.finished) scenes.push({ kind: "ending" });
  update({ scenes: [...state.scenes, ...scenes] });
  if (!state.sheet) closeSheet();
  clearDesk();
  playBeats();
}
