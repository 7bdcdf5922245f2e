// The cast's faces. Each drawing has slots for eyes and a mouth, which show the mood.

import { h } from "./dom.js";

const DRAWN = ["mossback", "pip", "bramble", "fenn", "oona", "heron", "patron", "unit"];
const MOODS = ["neutral", "friendly", "wronged", "hostile", "thinking", "asleep"];
const drawings = new Map();

async function load(name) {
  const source = await (await fetch(`page/art/${name}.svg`)).text();
  return new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
}

export async function loadPortraits() {
  const [face, ...figures] = await Promise.all(["face", ...DRAWN].map(load));
  figures.forEach((figure, at) => {
    for (const slot of figure.querySelectorAll("[data-slot]")) {
      slot.append(face.querySelector(`[data-part=${slot.dataset.slot}]`).cloneNode(true));
    }
    drawings.set(DRAWN[at], figure);
  });
}

/** A name with no drawing of its own gets an automaton, in a colour taken from the name. */
export function portrait(name, mood = "neutral") {
  const drawing = (drawings.get(name) ?? drawings.get("unit")).cloneNode(true);
  const others = MOODS.map((other) => `.${other}`).join();
  for (const part of drawing.querySelectorAll(`:is(${others}):not(.${mood})`)) part.remove();
  const hue = [...name].reduce((sum, letter) => (sum + 137 * letter.charCodeAt(0)) % 360, 0);
  const attributes = { "data-key": `${name} ${mood}`, "data-mood": mood, "aria-hidden": true };
  return h("span.portrait", { ...attributes, style: { "--hue": hue } }, drawing);
}
