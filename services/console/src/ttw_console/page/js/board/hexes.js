// The hex map. A state shows in the icon, the word and the rim's pattern, as well as the colour.

import { button } from "../controls.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { portrait } from "../portraits.js";
import { state, update } from "../state.js";
import { list } from "../words.js";
import { moodOf, stateOf, titleOf, unitName } from "./terms.js";

const ROOT3 = Math.sqrt(3);
// A hex's radius in pixels. A board that does not fit at the smallest scrolls.
const [SMALLEST, TITLED, LARGEST] = [36, 54, 96];
const PADDING = 10;

export const centre = ({ at: [q, r] }) => [ROOT3 * (q + r / 2), 1.5 * r];

export function select(selected) {
  if (JSON.stringify(selected) !== JSON.stringify(state.selected)) update({ selected });
}

export function hexes(box) {
  const nodes = Object.entries(state.board.nodes);
  const [xs, ys] = [0, 1].map((axis) => nodes.map(([, node]) => centre(node)[axis]));
  const [left, top] = [Math.min(...xs) - ROOT3 / 2, Math.min(...ys) - 1];
  const [across, down] = [Math.max(...xs) + ROOT3 / 2 - left, Math.max(...ys) + 1 - top];
  const fits = Math.min((box.clientWidth - 2 * PADDING) / across, (box.clientHeight - 2 * PADDING) / down);
  const size = Math.floor(Math.max(SMALLEST, Math.min(LARGEST, fits)));
  const place = (node) => [(centre(node)[0] - left) * size, (centre(node)[1] - top) * size];
  const extent = { width: across * size, height: down * size };
  const style = { width: `${extent.width}px`, height: `${extent.height}px`, "--size": `${size}px` };
  const routes = nodes.flatMap(([, node]) => node.requires.map((id) => [state.board.nodes[id], node]));
  const anchor = state.selected.node ?? nodes[0][0];
  return h("div.comb-scroll", h("div.comb", { style, class: size < TITLED && "tiny" },
    h("svg.roads", { ...extent, "aria-hidden": true }, routes.map(([from, to]) => h("path", { d: `M${place(from)}L${place(to)}` }))),
    nodes.map(([id, node]) => hex(id, node, place(node), id === anchor)),
    h("svg.arrows", { ...extent, "aria-hidden": true }, routes.map(([from, to]) => arrow(place(from), place(to), size, from.done)))));
}

/** On the rim of the hex that waits, pointing in from the one that it waits for. */
function arrow([x1, y1], [x2, y2], size, met) {
  const angle = (Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI;
  const transform = `translate(${x2} ${y2}) rotate(${angle}) translate(${(-size * ROOT3) / 2} 0) scale(${size / 70})`;
  return h("polygon", { class: met && "met", points: "-9,-7 10,0 -9,7 -4,0", transform });
}

function hex(id, node, [x, y], isAnchor) {
  const [mark, word] = stateOf(node);
  const needs = node.missing.length ? `needs ${list(node.missing.map(titleOf))}` : null;
  const label = [titleOf(id), word, needs, node.unit && `${unitName(node.unit)} is here`].filter(Boolean).join(", ");
  const needed = state.board.nodes[state.selected.node]?.missing.includes(id);
  return button(".hex", {
    "data-node": id, "data-state": mark, class: needed && "needed", style: { left: `${x}px`, top: `${y}px` },
    "aria-label": label, title: label, "aria-current": state.selected.node === id, tabindex: isAnchor ? 0 : -1,
    onclick: () => select({ node: id }),
  },
  h("span.cell",
    node.unit ? portrait(node.unit, moodOf(node.unit)) : icon(mark),
    h("span.name.clamp", titleOf(id)), h("span.nickname", state.view.patron ? titleOf(id).split(" ").at(-1) : id.replace(/[_-]/g, " ")),
    h("span.state", needed ? "needed" : (node.missing.find((lack) => !state.board.nodes[lack]) ?? word))));
}
