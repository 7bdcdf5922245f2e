// Drives a page with a D-pad, whether it arrives as arrow keys or through the Gamepad API.
"use strict";

const STEP = 110;
const REPEAT_AFTER_MS = 380;
const REPEAT_MS = 110;
const CONTROLS = "a[href], button, textarea, input:not([type=hidden])";

const floor = () => document.querySelector("footer").getBoundingClientRect().top;
// The first line of a link, because one that wraps would otherwise span the page.
const box = (control) => control.getClientRects()[0];
const centre = (rect) => rect.left + rect.width / 2;
const controls = () => [...document.querySelectorAll(CONTROLS)];
const isInSight = (control) => box(control).top >= 0 && box(control).bottom <= floor() + 1;
const focused = () => (document.activeElement.matches(CONTROLS) ? document.activeElement : null);

// The nearest control in sight, on the next row in this direction.
function nextRow(direction) {
  const inSight = controls().filter(isInSight);
  if (!inSight.includes(focused())) return direction > 0 ? inSight[0] : inSight[inSight.length - 1];
  const from = box(focused());
  const gap = (rect) => (direction > 0 ? rect.top - from.bottom : from.top - rect.bottom);
  const beyond = inSight.filter((control) => gap(box(control)) > -4);
  const nearest = Math.min(...beyond.map((control) => gap(box(control))));
  const aside = (control) => Math.abs(centre(box(control)) - centre(from));
  const row = beyond.filter((control) => gap(box(control)) < nearest + 8);
  return row.sort((a, b) => aside(a) - aside(b))[0];
}

function scrollPage(distance) {
  window.scrollBy(0, distance);
  if (focused() && !isInSight(focused())) focused().blur();
}

// Scrolls where no link is in sight, so that no text between two links is skipped.
function vertical(direction) {
  const next = nextRow(direction);
  if (next) next.focus({ preventScroll: true });
  else scrollPage(direction * STEP);
}

function sideways(direction) {
  if (!focused()) return vertical(direction);
  const all = controls();
  const next = all[all.indexOf(focused()) + direction];
  if (next) next.focus();
}

const ACTIONS = {
  up: () => vertical(-1),
  down: () => vertical(1),
  left: () => sideways(-1),
  right: () => sideways(1),
  pageUp: () => scrollPage(60 - floor()),
  pageDown: () => scrollPage(floor() - 60),
  open: () => focused() && focused().click(),
  back: () => history.back(),
  index: () => document.getElementById("index") && document.getElementById("index").click(),
  top: () => {
    window.scrollTo(0, 0);
    controls()[0].focus();
  },
};
const REPEATING = ["up", "down", "left", "right", "pageUp", "pageDown"];
const KEYS = {
  ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right",
  PageUp: "pageUp", PageDown: "pageDown", Escape: "back", Backspace: "back", i: "index", Home: "top",
};
// The Gamepad API's standard layout.
const BUTTONS = {
  0: "open", 1: "back", 4: "pageUp", 5: "pageDown", 8: "top", 9: "index",
  12: "up", 13: "down", 14: "left", 15: "right",
};

document.addEventListener("keydown", (event) => {
  const action = KEYS[event.key];
  if (!action || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (event.target.matches("textarea, input") && action !== "up" && action !== "down") return;
  event.preventDefault();
  ACTIONS[action]();
});

function pressed() {
  const actions = new Set();
  for (const pad of navigator.getGamepads()) {
    if (!pad) continue;
    pad.buttons.forEach((button, n) => button.pressed && BUTTONS[n] && actions.add(BUTTONS[n]));
    // A pad outside the standard layout reports its D-pad as the axes 6 and 7.
    for (const n of pad.mapping === "standard" ? [0] : [0, 6]) {
      const [x, y] = [pad.axes[n], pad.axes[n + 1]];
      if (Math.abs(x) > 0.6) actions.add(x < 0 ? "left" : "right");
      if (Math.abs(y) > 0.6) actions.add(y < 0 ? "up" : "down");
    }
  }
  return actions;
}

// For each action that is held, when it next fires. What was held as the page opened never does.
let held = null;
function poll(now) {
  const next = new Map();
  for (const action of pressed()) {
    const due = held ? held.get(action) : Infinity;
    if (due !== undefined && now < due) {
      next.set(action, due);
      continue;
    }
    const wait = due === undefined ? REPEAT_AFTER_MS : REPEAT_MS;
    next.set(action, REPEATING.includes(action) ? now + wait : Infinity);
    ACTIONS[action]();
  }
  held = next;
}

// Browsers may withhold gamepads from plain HTTP, and from frames.
try {
  pressed();
  setInterval(() => poll(performance.now()), 25);
  window.addEventListener("pageshow", () => { held = null; });
} catch (error) {
  console.info("No gamepad here; the arrow keys still work.", error);
}
