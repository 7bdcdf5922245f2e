// The cast's faces. Each drawing has slots for eyes and a mouth, which show the mood.

import { h } from "./dom.js";
import { state } from "./state.js";

const DRAWN = ["tortoise", "squirrel", "hedgehog", "fox", "owl", "heron", "patron", "unit", "stranger"];
const MOODS = ["neutral", "friendly", "wronged", "hostile", "thinking", "asleep"];
const drawings = new Map();
const posed = new Map();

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

const numberOf = (text) => [...text].reduce((sum, letter) => (sum * 137 + letter.charCodeAt(0)) % 1_000_003, 0);

/** A creature has its scenario's drawing, or one made from its name. A workshop's unit is an automaton. */
function drawingOf(name) {
  if (name === "heron" || name === "patron") return name;
  const member = state.scenario?.creatures[name];
  return member ? (member.portrait ?? "stranger") : "unit";
}

export function portrait(name, mood = "neutral") {
  const kind = drawingOf(name);
  const cast = Object.keys(state.scenario?.creatures ?? {});
  const key = `${name} ${kind} ${mood}`;
  const ofCast = `${key} ${cast}`;
  if (!posed.has(ofCast)) posed.set(ofCast, pose(name, kind, mood, cast));
  const attributes = { "data-key": key, "data-mood": mood, "aria-hidden": true };
  return h("span.portrait", { ...attributes, style: { "--hue": hueOf(name, cast) } }, posed.get(ofCast).cloneNode(true));
}

function pose(name, kind, mood, cast) {
  const drawing = drawings.get(kind).cloneNode(true);
  const others = MOODS.map((other) => `.${other}`).join();
  for (const part of drawing.querySelectorAll(`:is(${others}):not(.${mood})`)) part.remove();
  for (const group of drawing.querySelectorAll("[data-pick]")) {
    const { pick } = group.dataset;
    const number = pick === "ears" ? numberOf(cast[0]) + cast.indexOf(name) : numberOf(pick + name);
    group.replaceChildren(group.children[number % group.children.length]);
  }
  return drawing;
}

/** A cast's colours, like its ears, go by place in the cast, so that no two of them look alike. */
function hueOf(name, cast) {
  if (!cast.includes(name)) return numberOf(name) % 360;
  return Math.round(numberOf(cast[0]) + (360 * cast.indexOf(name)) / cast.length) % 360;
}
