// Working the board with four ways and two buttons: arrow keys, a gamepad, or the pad on screen.
// On the map the ways lead from hex to hex. Anywhere else they step through the controls, and back to the map.

import { button, iconButton } from "../controls.js";
import { byId, h } from "../dom.js";
import { closeSheet } from "../sheets/open.js";
import { state } from "../state.js";
import { centre, select } from "./hexes.js";
import { enterInspector } from "./screen.js";

const WAYS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };
const KEYS = { ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right", Enter: "act", Escape: "back" };
// The standard gamepad layout.
const BUTTONS = { 0: "act", 1: "back", 12: "up", 13: "down", 14: "left", 15: "right" };
const CONTROLS = ":is(button, a[href], input, select, [tabindex]):not([tabindex='-1'], .hex)";
const SCROLL_STEP = 90;

export function press(what) {
  const focused = document.activeElement;
  const hex = focused.dataset.node;
  if (what === "back") return state.sheet ? closeSheet() : toMap();
  if (focused === document.body) return toMap();
  if (what === "act") {
    focused.click();
    if (hex || focused.dataset.unit) queueMicrotask(enterInspector);
  } else if (hex) {
    const next = neighbour(hex, WAYS[what]);
    if (next) toMap(next);
    else if (what === "right") enterInspector();
    else controls(byId(what === "up" ? "masthead" : "crew"))[0].focus();
  } else {
    step(focused, what);
  }
}

function toMap(id = state.selected.node) {
  const all = [...document.querySelectorAll(".hex")];
  const hex = all.find((one) => one.dataset.node === id) ?? all[0];
  select({ node: hex.dataset.node });
  hex.focus();
}

/** Left and right go through the hexes as one reads, so every hex is reached. Up and down go to the nearest in the next row. */
function neighbour(from, [dx, dy]) {
  const all = Object.entries(state.board.nodes).map(([id, node]) => [id, ...centre(node)]).sort((a, b) => a[2] - b[2] || a[1] - b[1]);
  const at = all.findIndex(([id]) => id === from);
  if (dx) return all[at + dx]?.[0];
  const [, x0, y0] = all[at];
  const ahead = (dy > 0 ? all : all.toReversed()).filter(([, , y]) => (y - y0) * dy > 0);
  // Of two that are as near, down takes the right one and up the left, so that each undoes the other.
  const cost = ([, x]) => Math.abs(x - x0 - dy / 100);
  return ahead.filter(([, , y]) => y === ahead[0][2]).sort((a, b) => cost(a) - cost(b))[0]?.[0];
}

const controls = (within) => [...within.querySelectorAll(CONTROLS)].filter((one) => one.getClientRects().length);

function step(focused, way) {
  const [dx, dy] = WAYS[way];
  if (dy && focused.matches(".scroll")) {
    const before = focused.scrollTop;
    focused.scrollTop += dy * SCROLL_STEP;
    if (focused.scrollTop !== before) return;
  }
  const all = controls(focused.closest("dialog, header:not(dialog *), .panel") ?? document.body);
  const next = all.indexOf(focused) + dx + dy;
  // Only a dialog goes round. Past either end of a panel lies the map.
  if (state.sheet || all[next]) all.at(next % all.length).focus();
  else toMap();
}

// These keep out of the focus, which is what they steer.
export function padOnScreen() {
  const steer = { tabindex: -1, "data-repeats": true, "data-steers": true };
  return h("div.pad", { role: "group", "aria-label": "D-pad" },
    ["up", "left", "right", "down"].map((way) => iconButton(way, `Move ${way}`, () => press(way), { ...steer, class: way })),
    button(".a", { ...steer, "data-repeats": null, "aria-label": "A: act", onclick: () => press("act") }, "A"),
    button(".b", { ...steer, "aria-label": "B: back", onclick: () => press("back") }, "B"));
}

export function bindPad() {
  addEventListener("keydown", (event) => {
    const what = KEYS[event.key];
    if (!what || state.screen !== "board" || event.altKey || event.metaKey || event.ctrlKey) return;
    const native = what === "act" ? !event.target.matches(".hex, .unit, body")
      : what === "back" ? state.sheet
      : event.target.matches("select, [type=radio]") || (event.target.value && WAYS[what][0]);
    if (native) return;
    event.preventDefault();
    press(what);
  });
  addEventListener("mousedown", (event) => event.target.closest("[data-steers]") && event.preventDefault());
  addEventListener("gamepadconnected", () => poll(new Set()), { once: true });
}

function poll(held) {
  const pads = navigator.getGamepads().filter(Boolean);
  const down = new Set(Object.keys(BUTTONS).filter((index) => pads.some((pad) => pad.buttons[index]?.pressed)));
  for (const index of down) {
    if (held.has(index) || !state.view) continue;
    if (state.screen === "board" || state.sheet) press(BUTTONS[index]);
    else document.querySelector(".tab:last-child")?.click();
  }
  requestAnimationFrame(() => poll(down));
}
