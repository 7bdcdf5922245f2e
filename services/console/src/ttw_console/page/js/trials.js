// The Heron's cases, as scenes. A scene is the event that it shows.

import { state } from "./state.js";

export const STAGES = { investigation: "Summons", testimony: "Testimony", evidence: "Evidence", verdict: "Verdict" };

const stagesOf = (number) => state.events.filter((event) => event.type in STAGES && event.case === number);

/** The stages that were heard on the same night as this one. On the last night there may be several. */
export const sitting = (event) => stagesOf(event.case).filter(({ turn }) => turn === event.turn);

/** One for each night on which a case sat. */
export const scenes = () =>
  state.events.filter((event) => event.type in STAGES && event.turn <= state.view.turn && sitting(event).at(-1) === event);

export const isLastNight = (event) => sitting(event).length > 1;
export const sceneName = (event) => (isLastNight(event) ? "The last night" : STAGES[event.type]);
