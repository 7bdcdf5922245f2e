// The move on the desk, and its quote. Until the player touches it, it follows the advice.

import { queueMove } from "../actions.js";
import { state, update } from "../state.js";
import { advice, deskOf } from "./advice.js";
import { isAwaited, quoteOf } from "./quotes.js";

export const listedKinds = () => state.desks.filter(({ listed }) => listed).map(({ draft }) => draft.kind);

let untouched = true;
let draftedMidTurn = false;

/** Drawing up a move takes over from a model, which brings the desk back. */
export function setDraft(draft) {
  untouched = false;
  draftedMidTurn = state.view.turn_open;
  update({ draft, watching: null });
}

export const pickMove = (kind, fields) => setDraft({ ...deskOf(kind).draft, ...fields });
export const amend = (fields) => setDraft({ ...state.draft, ...fields });

/** A move that the player drew up while the wood was thinking stays on the desk. */
export function clearDesk() {
  untouched ||= !state.draft || !draftedMidTurn;
  draftedMidTurn = false;
}

export async function commit() {
  const { draft } = state;
  // From the click on, the desk shows the move that is being made.
  untouched = false;
  if ((await queueMove(draft)) && state.draft === draft) {
    [untouched, draftedMidTurn] = [true, false];
    update();
  }
}

let asking = null;

/** Call it before the desk is painted. A dragged slider has one quote under way at a time. */
export function prepareDesk() {
  if (untouched || !state.draft) {
    const kept = state.draft && !state.draft.good ? state.draft.kind : listedKinds()[0];
    state.draft = advice().move ?? deskOf(kept).draft;
  }
  if (!isAwaited(asking)) asking = state.draft;
  const answer = quoteOf(asking);
  if (answer) state.quote = { kind: asking.kind, move: JSON.stringify(asking), ...answer };
}
