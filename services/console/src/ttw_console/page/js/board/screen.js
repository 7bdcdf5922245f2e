// Paints the board's three panels, and keeps something selected.

import { byId, paint } from "../dom.js";
import { state } from "../state.js";
import { crew } from "./crew.js";
import { hexes } from "./hexes.js";
import { inspector } from "./inspector.js";
import { padOnScreen } from "./pad.js";

export function paintBoard() {
  const { board } = state;
  if (!board) return;
  const ids = Object.keys(board.nodes);
  state.selected ??= { node: board.pauses[0]?.node ?? ids.find((id) => board.nodes[id].status === "open") ?? ids[0] };
  const working = byId("inspector").contains(document.activeElement);
  const asked = byId("pause");
  paint(byId("hexes"), hexes(byId("hexes")), padOnScreen());
  paint(byId("crew"), crew());
  paint(byId("inspector"), inspector());
  // An action usually removes its own button, and a D-pad cannot find its way back from nowhere.
  const isLost = !byId("inspector").contains(document.activeElement);
  // While the unit works the focus rests on the panel, and the unit's next question takes it.
  const isAsked = byId("pause") && byId("pause") !== asked && document.activeElement.matches(".scroll");
  if (working && (isLost || isAsked)) enterInspector();
}

export function enterInspector() {
  const panel = byId("inspector");
  (panel.querySelector("[data-action]:not([aria-disabled])") ?? panel.querySelector(".scroll")).focus();
}
