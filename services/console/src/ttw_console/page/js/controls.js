// The small parts that every panel uses.

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { state } from "./state.js";

/** A blocked button keeps its focus, which a disabled one would lose. */
export function button(selector, { blocked, onclick, ...attributes }, ...children) {
  const guarded = (event) => !blocked && onclick(event);
  const all = { type: "button", "aria-disabled": blocked ? true : null, onclick: guarded, ...attributes };
  return h(`button${selector}`, all, children);
}

export const iconButton = (name, label, onclick, attributes = {}) =>
  button(".plain", { "aria-label": label, title: label, onclick, ...attributes }, icon(name));

export const heading = (title, ...beside) => h("div.heading", h("h2", title), beside);

/** A box that scrolls, which the keyboard must be able to reach. */
export const scroller = (selector, label, ...children) =>
  h(`${selector}.scroll`, { tabindex: 0, role: "group", "aria-label": label }, children);

/** Radio buttons. `options` holds [value, what to show]. */
export function choice(label, options, chosen, choose, look = "") {
  const option = ([value, ...shown]) =>
    h("label.option", { class: value === chosen && "chosen" },
      h("input", { type: "radio", name: label, checked: value === chosen, onchange: () => choose(value) }),
      shown);
  return h("div.field", { role: "radiogroup", "aria-label": label },
    h("span.label", label), h("div.options", { class: look }, options.map(option)));
}

export function slider(label, value, [min, max, step], choose, unit = "") {
  const oninput = (event) => choose(Number(event.target.value));
  return h("label.field.slider", h("span.label", label),
    h("input", { type: "range", min, max, step, value, oninput, "aria-label": label }), h("b", `${value}${unit}`));
}

export function select(label, options, chosen, choose) {
  const onchange = (event) => choose(event.target.value);
  return h("select", { "aria-label": label, onchange },
    options.map(([value, text]) => h("option", { value, selected: value === chosen }, text)));
}

/** `marks` are values on the same scale, at which the bar is notched. */
export function meter(label, value, max, marks = []) {
  const share = (number) => `${Math.max(0, Math.min(100, (100 * number) / max))}%`;
  const range = { "aria-valuenow": value, "aria-valuemin": 0, "aria-valuemax": max };
  return h("div.meter", { role: "meter", "aria-label": label, ...range },
    h("i.fill", { style: { width: share(value) } }), marks.map((mark) => h("i.notch", { style: { left: share(mark) } })));
}

export const figure = (label, value, look) => h("div.figure", h("span.label", label), h("b", { class: look }, value));

/** Lines that add up. A row is [what, its amount, the amount's look]. */
export const sums = (rows) => h("ul.sums", rows.map(([what, amount, look]) => h("li", h("span", what), h("b", { class: look }, amount))));

/** The attributes that give an element a good's colour, which follows from its place in the scenario. */
export const ofGood = (good) => (good ? { "data-good": good, style: { "--hue-of-good": `var(--good-${state.scenario.goods.indexOf(good)})` } } : {});

export const swatch = (good) => h("i.swatch", ofGood(good));
